create table device (
    id         text primary key,
    name       text not null,
    public_key bytea not null,
    local      boolean not null,
    -- The browser's reply when its passkey was made.
    passkey    text,
    -- Its Web Push subscription, sealed.
    push       bytea,
    -- Where it last was, the newest delivery that it has been told of, and how often it was on its latest day.
    zone       text,
    told_of    timestamptz,
    told_on    date,
    told       int not null default 0,
    created_at timestamptz not null,
    revoked_at timestamptz
);

create table token (
    id         text primary key,
    name       text not null,
    -- Null for a host that signed in.
    digest     text unique,
    scopes     text[] not null,
    -- Revoking either device revokes it.
    device     text not null references device,
    made_by    text not null references device,
    created_at timestamptz not null,
    revoked_at timestamptz
);
create unique index on token (name) where revoked_at is null;

create table pairing (
    digest     text primary key,
    made_by    text not null references device,
    tries_left int not null,
    expires_at timestamptz not null
);

create table recovery (
    digest   text primary key,
    -- Set once a device has been paired. It outlasts that device.
    in_force boolean not null
);

-- The DPoP proofs that have been used.
create table proof (
    id uuid primary key,
    at timestamptz not null
);

create table consent (
    id         uuid primary key,
    tool       text not null,
    sealed     bytea not null,
    state      text not null,
    scopes     text[] not null default '{}',
    decided_by text not null default '',
    expires_at timestamptz not null
);

-- The id is that of the consent that it came from.
create table host_grant (
    id           uuid primary key,
    token        text not null references token,
    client       text not null,
    issuer       text not null,
    generation   int not null default 0,
    refreshed_at timestamptz not null
);

-- The id derives from the caller and its idempotency key. What a message was read as is stored before it is acted on.
create table message (
    id           uuid primary key,
    seq          bigint generated always as identity,
    -- 'owner' for all their devices, or a token's id.
    speaker      text not null,
    sent_at      timestamptz not null,
    received_at  timestamptz not null,
    -- The draft that this message started or answered.
    draft        uuid not null,
    operation    uuid,
    private      boolean not null,
    to_summarise boolean not null,
    stage        text not null,
    sealed       bytea not null
);
create index on message (speaker, seq);
create index on message (received_at);
create index on message (operation);
create index on message (seq) where stage <> 'done';
create index on message (seq) where to_summarise and not private;

create table draft (
    id         uuid primary key,
    caller     text not null,
    created_at timestamptz not null,
    -- Null once it is answered or dismissed.
    sealed     bytea
);
create index on draft (created_at) where sealed is not null;

create table memory (
    id       uuid primary key,
    seq      bigint generated always as identity,
    -- Only an episode does.
    fades_at timestamptz,
    sealed   bytea not null
);

-- One row: the key that signs each push, sealed.
create table push_key (
    only_row boolean primary key default true check (only_row),
    sealed   bytea not null
);

-- What has been pushed, so that no node pushes it again.
create table announced (
    id uuid primary key,
    at timestamptz not null
);

create table model_request (
    id      uuid primary key,
    seq     bigint generated always as identity,
    at      timestamptz not null,
    model   text not null,
    host    text not null,
    local   boolean not null,
    tokens  bigint not null,
    trouble text,
    sealed  bytea not null
);
create index on model_request (at);

-- db-scheduler's.
create table job (
    task_name            text not null,
    task_instance        text not null,
    task_data            bytea,
    execution_time       timestamptz not null,
    picked               boolean not null,
    picked_by            text,
    last_success         timestamptz,
    last_failure         timestamptz,
    consecutive_failures int,
    last_heartbeat       timestamptz,
    version              bigint not null,
    primary key (task_name, task_instance)
);

comment on column device.push is $$sealed: 'push ' || id$$;
comment on column consent.sealed is $$sealed: 'consent ' || id$$;
comment on column message.sealed is $$sealed: 'message ' || id$$;
comment on column draft.sealed is $$sealed: 'draft ' || id$$;
comment on column memory.sealed is $$sealed: 'memory ' || id$$;
comment on column push_key.sealed is $$sealed: 'push key'$$;
comment on column model_request.sealed is $$sealed: 'model request ' || id$$;

grant usage on schema runtime to ${application};
grant select, insert, update, delete on device, token, pairing, recovery, proof, consent, host_grant, message, draft,
    memory, model_request, push_key, announced, job
    to ${application};
