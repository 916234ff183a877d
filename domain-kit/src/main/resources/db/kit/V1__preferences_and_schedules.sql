create table preference (
    key   text collate "C" primary key,
    value jsonb not null
);

create table schedule (
    id     uuid primary key,
    sealed bytea not null
);

create table delivery (
    id     uuid primary key,
    at     timestamptz not null,
    kind   text not null,
    sealed bytea not null
);
create index on delivery (at);

create table logbook (
    id        uuid primary key,
    seq       bigint generated always as identity,
    book      text not null,
    first_day date not null,
    last_day  date not null,
    sealed    bytea not null
);
create index on logbook (book, last_day);

comment on column logbook.sealed is $$sealed: 'logbook ' || id$$;
comment on column schedule.sealed is $$sealed: 'schedule ' || id$$;
comment on column delivery.sealed is $$sealed: 'delivery ' || id$$;

grant usage on schema kit to ${application};
grant select, insert, update, delete on preference, schedule, delivery, logbook to ${application};
