create table preference (
    key   text primary key,
    value jsonb not null
);

grant usage on schema kit to ${application};
grant select, insert, update, delete on preference to ${application};
