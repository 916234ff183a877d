create table data_key (
    id      integer primary key,
    wrapped bytea not null
);

-- The id derives from the caller and its idempotency key, so this primary key is what makes a write happen once.
create table operation (
    id              uuid primary key,
    seq             bigint generated always as identity,
    caller          text not null,
    store           text not null,
    fingerprint     text not null,
    undoes          uuid references operation,
    sealed_order    bytea not null,
    state           text not null,
    finished        boolean generated always as (state in ('verified', 'diverged', 'failed', 'cancelled')) stored,
    sealed_progress bytea not null,
    version         integer not null default 0,
    created_at      timestamptz not null,
    updated_at      timestamptz not null,
    leased_until    timestamptz not null,
    retry_at        timestamptz not null
);
create index on operation (seq) where not finished;
create index on operation (seq);
create index on operation (created_at);
create index on operation (undoes) where undoes is not null;

-- The key of a retry that joined an operation which was already waiting for the owner.
create table operation_alias (
    id        uuid primary key,
    operation uuid not null references operation
);

create table denial (
    caller      text not null,
    fingerprint text not null,
    spending    numeric not null,
    at          timestamptz not null
);
create index on denial (caller, at);

-- One row: the pause, and what callers other than the owner have logged on one day without asking.
create table gate (
    only_row boolean primary key default true check (only_row),
    paused   boolean not null default false,
    day      date,
    spent    numeric not null default 0
);
insert into gate default values;

create table audit (
    seq       bigint primary key check (seq > 0),
    at        timestamptz not null,
    caller    text not null,
    tool      text not null,
    result    text not null,
    rule      text,
    operation uuid,
    digest    text,
    mac       text not null
);

-- Each sealed column gives the place that its values are sealed for, so that they can all be checked and sealed again.
comment on column operation.sealed_order is $$sealed: 'order ' || id$$;
comment on column operation.sealed_progress is $$sealed: 'progress ' || id$$;

grant usage on schema policy to ${application};
grant select, insert, update, delete on data_key, operation, operation_alias, denial, gate to ${application};
grant select, insert on audit to ${application};
revoke update, delete, truncate on audit from ${application};
