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

comment on column schedule.sealed is $$sealed: 'schedule ' || id$$;
comment on column delivery.sealed is $$sealed: 'delivery ' || id$$;

grant usage on schema kit to ${application};
grant select, insert, update, delete on preference, schedule, delivery to ${application};
