-- The local ledger's entries, and the mirror of an outside one's.
create table entry (
    id                uuid primary key,
    seq               bigint generated always as identity,
    ledger            text not null,
    kind              text not null,
    name              text not null,
    name_key          text not null,
    amount            numeric not null check (amount > 0),
    currency          text not null,
    date              date not null,
    category          text,
    scope             text not null,
    trip              text,
    account           text,
    to_account        text,
    note              text,
    original_amount   numeric,
    original_currency text,
    original_rate     numeric,
    offsets           uuid,
    -- Null for a row that was typed into the outside ledger by hand.
    written_by        text,
    written_at        timestamptz
);
create index on entry (ledger, date, seq);
create index on entry (ledger, name_key, date, amount);
create index on entry (offsets) where offsets is not null;
create index on entry (written_at) where written_at is not null;
create index on entry (ledger, date) where scope = 'family';
create index on entry (trip) where trip is not null;
create index on entry (ledger, date) where kind = 'transfer';
create index on entry (ledger, date) where category = 'subscriptions';

-- Sums of entry, kept in step with it, so that a report over years reads days and not entries.
create table day_total (
    ledger   text not null,
    date     date not null,
    kind     text not null,
    currency text not null,
    category text,
    scope    text not null,
    amount   numeric not null,
    entries  bigint not null,
    unique nulls not distinct (ledger, date, kind, currency, category, scope)
);

-- Once for a statement, so that an import adds to each day once. Its argument is the sign of the rows in "changed".
create function keep_day_total() returns trigger language plpgsql as $$
begin
    insert into finance.day_total as t
    select ledger, date, kind, currency, category, scope, tg_argv[0]::int * sum(amount), tg_argv[0]::int * count(*)
    from changed group by ledger, date, kind, currency, category, scope
    on conflict (ledger, date, kind, currency, category, scope)
    do update set amount = t.amount + excluded.amount, entries = t.entries + excluded.entries;
    return null;
end $$;

create trigger added after insert on entry referencing new table as changed execute function keep_day_total('1');
create trigger became after update on entry referencing new table as changed execute function keep_day_total('1');
create trigger was after update on entry referencing old table as changed execute function keep_day_total('-1');
create trigger removed after delete on entry referencing old table as changed execute function keep_day_total('-1');

-- The owner's corrections of a category.
create table category_rule (
    name_key text primary key,
    category text not null
);

-- The rows of statements that have been dealt with. Each outlasts its entry.
create table link (
    row     uuid primary key,
    entry   uuid not null,
    source  uuid not null,
    channel text not null
);
create index on link (entry);

-- The steps of an import or of its undo.
create table batch (
    bulk      uuid not null,
    number    int not null,
    steps     int not null,
    made_at   timestamptz not null,
    approved  boolean not null default false,
    done      boolean not null default false,
    left_out  int not null default 0,
    diverged  int not null default 0,
    sealed    bytea not null,
    primary key (bulk, number)
);

-- Files that came by mail. The row outlasts the content, so that the file does not arrive again.
create table arrival (
    id      uuid primary key,
    at      timestamptz not null,
    sealed  bytea not null,
    content bytea
);

create table rate (
    day        date not null,
    base       text not null,
    quote      text not null,
    rate       numeric not null,
    -- Set while the day's own rate may yet be published.
    expires_at timestamptz,
    primary key (day, base, quote)
);

-- The mirror of the connected Feishu tables. It can be rebuilt from them.
create table feishu_row (
    table_id   text not null,
    record_id  text not null,
    cells      jsonb not null,
    created    timestamptz not null,
    modified   timestamptz not null,
    listed     boolean not null default false,
    entry      uuid not null,
    marker     text,
    day        date,
    -- Why it is not counted, unless it is blank.
    problem    text,
    found_at   timestamptz not null,
    -- For a row of ours, when the ledger was searched for its twins.
    checked_at timestamptz,
    written_at timestamptz,
    gone_at    timestamptz,
    primary key (table_id, record_id)
);
create unique index on feishu_row (entry) where gone_at is null;
create index on feishu_row (marker) where marker is not null;
create index on feishu_row (day, table_id);
create index on feishu_row (checked_at) where checked_at is not null;
create index on feishu_row (table_id) where problem is not null or not listed;

create table feishu_table (
    id         text primary key,
    scanned_at timestamptz,
    format     text,
    due_at     timestamptz,
    -- When Feishu last refused a row for lack of room.
    full_at    timestamptz
);

-- What Steward wrote, with all that a table has no column for. It cannot be rebuilt.
create table feishu_kept (
    id   uuid primary key,
    kept jsonb not null
);

comment on column batch.sealed is $$sealed: 'batch ' || bulk || ' ' || number$$;
comment on column arrival.sealed is $$sealed: 'arrival ' || id$$;
comment on column arrival.content is $$sealed: 'file ' || id$$;

grant usage on schema finance to ${application};
grant select, insert, update, delete on all tables in schema finance to ${application};
