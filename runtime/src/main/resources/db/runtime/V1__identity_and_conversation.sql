create table device (
    id         text primary key,
    name       text not null,
    public_key bytea not null,
    created_at timestamptz not null,
    revoked_at timestamptz
);

create table token (
    id         text primary key,
    name       text not null,
    digest     text not null unique,
    scopes     text[] not null,
    created_at timestamptz not null,
    revoked_at timestamptz
);
create unique index on token (name) where revoked_at is null;

-- The id derives from the caller and its idempotency key. What a message was read as is stored before it is acted on.
create table message (
    id          uuid primary key,
    seq         bigint generated always as identity,
    caller      text not null,
    fingerprint text not null,
    sent_at     timestamptz not null,
    -- The draft that this message started or answered.
    draft       uuid not null,
    sealed      bytea not null
);
create index on message (caller, seq);

create table draft (
    id         uuid primary key,
    caller     text not null,
    created_at timestamptz not null,
    -- Null once it is answered or dismissed.
    sealed     bytea
);
create index on draft (created_at) where sealed is not null;

grant usage on schema runtime to ${application};
grant select, insert, update, delete on device, token, message, draft to ${application};
