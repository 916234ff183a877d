openapi: 3.1.0
info:
  title: Steward device API
  version: '1'
  description: >-
    Every reply but a file is an Outcome, whatever its HTTP status; go by its `status`. Ignore members that you do not know.
    docs/device-api.md explains the signing, and vectors.json shows every signed byte.
  license: { name: Apache-2.0, identifier: Apache-2.0 }
security:
  - device: []
    proof: []
paths:
  /v1/devices:
    post:
      operationId: pair
      summary: Registers the key of the proof, and signs it in.
      security: [{ proof: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewDevice' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Session' } }
        default: { $ref: '#/components/responses/Outcome' }
    get:
      operationId: listDevices
      summary: The devices that can approve.
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Devices' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/devices/{id}:
    delete:
      operationId: revokeDevice
      summary: Ends a device and its tokens, and lists their recent writes. Takes its id or its name.
      parameters:
        - { $ref: '#/components/parameters/Id' }
        - { $ref: '#/components/parameters/RecoveryCode' }
        - { $ref: '#/components/parameters/Passkey' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Revoked' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/sessions:
    post:
      operationId: signIn
      summary: A new access token for the key of the proof.
      security: [{ proof: [] }]
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Session' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/pairings:
    post:
      operationId: invite
      summary: A code for one more device. It replaces any earlier one.
      parameters:
        - { $ref: '#/components/parameters/RecoveryCode' }
        - { $ref: '#/components/parameters/Passkey' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Invitation' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/recovery-code:
    post:
      operationId: replaceRecoveryCode
      summary: A new recovery code.
      parameters:
        - { $ref: '#/components/parameters/RecoveryCode' }
        - { $ref: '#/components/parameters/Passkey' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/RecoveryCode' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/messages:
    post:
      operationId: say
      summary: Reads a message, and acts on it. The key is required unless previewing.
      security: [{ device: [], proof: [] }, { token: [] }]
      parameters:
        - { $ref: '#/components/parameters/IdempotencyKey' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Message' }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/pictures:
    post:
      operationId: show
      summary: Has a vision model read a receipt or a payment screenshot of up to 10 MB, into a write that waits for a yes.
      security: [{ device: [], proof: [] }, { token: [] }]
      parameters:
        - { $ref: '#/components/parameters/IdempotencyKey' }
        - { name: sent_at, in: query, schema: { type: string, format: date-time } }
        - { name: private, in: query, schema: { type: boolean } }
        - { name: stream, in: query, schema: { type: boolean } }
      requestBody:
        required: true
        content: { image/jpeg: {}, image/png: {}, image/webp: {} }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/transcriptions:
    post:
      operationId: transcribe
      summary: The words of a recording of up to 10 MB, as the outcome's text. Nothing is done with them.
      security: [{ device: [], proof: [] }, { token: [] }]
      parameters:
        - { name: private, in: query, schema: { type: boolean } }
      requestBody:
        required: true
        content: { audio/mp4: {}, audio/mpeg: {}, audio/wav: {}, audio/webm: {}, audio/ogg: {}, audio/flac: {} }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/imports:
    post:
      operationId: importStatement
      summary: Previews or proposes the import of a statement of up to 32 MB. To answer a question, send it again with FIELD=VALUE in the query.
      security: [{ device: [], proof: [] }, { token: [] }]
      parameters:
        - { $ref: '#/components/parameters/IdempotencyKey' }
        - { name: preview, in: query, schema: { type: boolean } }
        - { name: file, in: query, description: 'In place of a body, a file of the inbox.', schema: { type: string, format: uuid } }
        - { name: currency, in: query, description: 'For a file that names none.', schema: { type: string } }
        - { name: Statement-Password, in: header, description: 'Percent-encoded.', schema: { type: string } }
      requestBody:
        content: { application/octet-stream: {} }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/model-requests:
    get:
      operationId: listModelRequests
      summary: What was sent to models in the last week, newest first.
      parameters:
        - { name: limit, in: query, schema: { type: integer, default: 20, maximum: 200 } }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/ModelRequests' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/tools/{name}:
    post:
      operationId: callTool
      summary: Calls a tool of docs/tools.md with its arguments.
      security: [{ device: [], proof: [] }, { token: [] }]
      parameters:
        - { $ref: '#/components/parameters/Name' }
        - { $ref: '#/components/parameters/IdempotencyKey' }
        - { name: preview, in: query, schema: { type: boolean } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/tools/{name}/file:
    post:
      operationId: callToolWithFile
      summary: Hands a file of up to 4 GB to a tool that takes one, which is health.import.
      parameters:
        - { $ref: '#/components/parameters/Name' }
        - { name: preview, in: query, schema: { type: boolean } }
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/files/{id}:
    get:
      operationId: download
      summary: The file that finance.export named. It can be fetched once.
      parameters:
        - { $ref: '#/components/parameters/Id' }
      responses:
        '200':
          description: The file.
          content: { application/octet-stream: {} }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/timeline:
    get:
      operationId: timeline
      summary: Messages with their outcomes, and the writes that came of no message, newest first.
      parameters:
        - { name: before, in: query, description: 'The `next` of the last page.', schema: { type: string, format: date-time } }
        - { name: limit, in: query, description: 'A page has up to this many of each.', schema: { type: integer, default: 40, maximum: 500 } }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Timeline' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/phone:
    get:
      operationId: describePhone
      summary: Whether this device has a passkey and a push subscription.
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Phone' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/phone/passkey:
    post:
      operationId: enrolPasskey
      summary: From now on, this device's approvals and security settings need this passkey.
      parameters:
        - { $ref: '#/components/parameters/Passkey' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, description: 'A RegistrationResponseJSON of WebAuthn. Its challenge is the SHA-256 of this request''s proof.' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Phone' } }
        default: { $ref: '#/components/responses/Outcome' }
    delete:
      operationId: removePasskey
      summary: Ends that.
      parameters:
        - { $ref: '#/components/parameters/Passkey' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Phone' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/phone/zone:
    post:
      operationId: locate
      summary: Says where this device is, for its quiet hours.
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [zone], properties: { zone: { type: string, description: 'Like Europe/London.' } } }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Phone' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/phone/push:
    post:
      operationId: subscribe
      summary: 'Pushes `kind` to this device: approval or unconfirmed, with `waiting` (a count), or the kind of a delivery.'
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Subscription' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Phone' } }
        default: { $ref: '#/components/responses/Outcome' }
    delete:
      operationId: unsubscribe
      summary: Ends that.
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Phone' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/inbox:
    get:
      operationId: inbox
      summary: All that waits for the owner.
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Inbox' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/approvals:
    get:
      operationId: listApprovals
      summary: What waits for a signature.
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Approvals' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/approvals/{id}/approve:
    post:
      operationId: approve
      summary: Runs a write, or grants a request for access.
      parameters:
        - { $ref: '#/components/parameters/Id' }
        - { $ref: '#/components/parameters/RecoveryCode' }
        - { $ref: '#/components/parameters/Passkey' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Signed' }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/approvals/{id}/deny:
    post:
      operationId: deny
      summary: Refuses it. The reply is `refused`, with the code `denied`.
      parameters:
        - { $ref: '#/components/parameters/Id' }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/pause:
    post:
      operationId: pause
      summary: Stops all writes.
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Pause' } }
        default: { $ref: '#/components/responses/Outcome' }
    delete:
      operationId: resume
      summary: Allows them again.
      parameters:
        - { $ref: '#/components/parameters/RecoveryCode' }
        - { $ref: '#/components/parameters/Passkey' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Pause' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/tokens:
    get:
      operationId: listTokens
      summary: Bearer tokens, and hosts that have signed in.
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Tokens' } }
        default: { $ref: '#/components/responses/Outcome' }
    post:
      operationId: createToken
      summary: A bearer token, shown once.
      parameters:
        - { $ref: '#/components/parameters/RecoveryCode' }
        - { $ref: '#/components/parameters/Passkey' }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewToken' }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Secret' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/tokens/{name}:
    delete:
      operationId: revokeToken
      summary: Ends one at once. Takes its id or its name.
      parameters:
        - { $ref: '#/components/parameters/Name' }
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/status:
    get:
      operationId: status
      summary: How the server is.
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Standing' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/backups:
    post:
      operationId: backUp
      summary: Makes a backup for the recovery key, in the backup folder.
      parameters:
        - { name: fetch, in: query, description: 'Instead, return a `file` to fetch from /v1/files.', schema: { type: boolean } }
      responses:
        default: { $ref: '#/components/responses/Outcome' }
  /v1/keys/recovery:
    post:
      operationId: setRecoveryKey
      summary: Sets the key that backups are encrypted to, and makes one.
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [key], properties: { key: { type: string, description: 'An age recipient.' } } }
      responses:
        default: { $ref: '#/components/responses/Outcome' }
  /v1/keys/rotation:
    post:
      operationId: rotateKeys
      summary: Replaces the keys that encrypt and sign. Each device then needs a new session.
      responses:
        default: { $ref: '#/components/responses/Outcome' }
  /v1/checkup:
    get:
      operationId: checkup
      summary: '`findings`, each with `check`, `health` (ok, warn or fail) and `text`.'
      responses:
        default: { $ref: '#/components/responses/Outcome' }
  /v1/audit:
    get:
      operationId: audit
      summary: The newest entries of the audit log, oldest first.
      parameters:
        - { name: limit, in: query, schema: { type: integer, default: 50, maximum: 10000 } }
      responses:
        '200':
          description: An Outcome.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
                properties: { result: { $ref: '#/components/schemas/Audit' } }
        default: { $ref: '#/components/responses/Outcome' }
  /v1/audit/verification:
    get:
      operationId: verifyAudit
      summary: Checks the whole chain. A fault is `refused`, with the code `audit_broken`.
      responses:
        '200': { $ref: '#/components/responses/Outcome' }
        default: { $ref: '#/components/responses/Outcome' }
components:
  securitySchemes:
    device: { type: http, scheme: DPoP, description: 'The access token of a Session.' }
    proof: { type: apiKey, in: header, name: DPoP, description: 'A new proof for each request.' }
    token: { type: http, scheme: bearer, description: 'From createToken. It can never approve.' }
  parameters:
    Id: { name: id, in: path, required: true, schema: { type: string } }
    Name: { name: name, in: path, required: true, schema: { type: string } }
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: New for each message, and the same on a retry. Keys never expire.
      schema: { type: string, maxLength: 255 }
    RecoveryCode:
      name: Steward-Recovery-Code
      in: header
      description: Only the command on the server's own machine needs it, in place of a paired device's consent.
      schema: { type: string }
    Passkey:
      name: Steward-Passkey
      in: header
      description: From a device that has one, an AuthenticationResponseJSON of WebAuthn whose challenge is the SHA-256 of this request's proof.
      schema: { type: string }
  responses:
    Outcome:
      description: An Outcome.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Outcome' }
  schemas:
    Decimal: { type: string, pattern: '^-?\d+(\.\d+)?$', description: 'Money is never a float.' }
    Outcome:
      type: object
      required: [status, text]
      properties:
        status: { type: string, enum: [recorded, answered, question, needs_approval, pending, needs_review, refused, preview] }
        text: { type: string, description: 'For the owner to read. A listing has none.' }
        operation: { type: string, format: uuid }
        receipts: { type: array, items: { $ref: '#/components/schemas/Receipt' } }
        result: { type: object }
        entries: { type: array, items: { $ref: '#/components/schemas/Entry' }, description: 'For a preview.' }
        question: { $ref: '#/components/schemas/Question' }
        error: { $ref: '#/components/schemas/Problem' }
        replay: { type: boolean, description: 'The key had been used, and this is that operation.' }
        rows: { type: array, items: { $ref: '#/components/schemas/StatementRow' }, description: 'For the preview of an import.' }
        prose: { type: string, description: 'What a model said. It stands for nothing. The text ends with it, quoted.' }
        marks: { type: array, items: { type: string, enum: [untrusted, local_only] } }
    Problem:
      type: object
      required: [code, message]
      properties:
        code: { type: string, description: 'Stable.' }
        message: { type: string }
    Receipt:
      type: object
      description: A record as it was read back.
      required: [operation, ledger, record_id, verified_at, change, entry]
      properties:
        operation: { type: string, format: uuid }
        ledger: { type: string }
        record_id: { type: string }
        verified_at: { type: string, format: date-time }
        change: { type: string, enum: [created, updated, removed] }
        entry: { description: 'An Entry, if the write was of entries. Otherwise the record of its own domain.' }
        before: { description: 'What an update replaced.' }
        url: { type: string }
      if: { properties: { entry: { type: object, required: [amount] } } }
      then: { properties: { entry: { $ref: '#/components/schemas/Entry' } } }
    Entry:
      type: object
      required: [id, kind, name, amount, currency, date, scope]
      properties:
        id: { type: string, format: uuid }
        kind: { type: string, enum: [expense, refund, reimbursement, income, transfer] }
        name: { type: string }
        amount: { $ref: '#/components/schemas/Decimal' }
        currency: { type: string }
        date: { type: string, format: date }
        category: { type: string }
        scope: { type: string, enum: [personal, family] }
        trip: { type: string }
        account: { type: string }
        to_account: { type: string }
        note: { type: string }
        original: { $ref: '#/components/schemas/Original' }
        offsets: { type: string, format: uuid }
    Original:
      type: object
      description: What was paid in another currency.
      required: [amount, currency, rate]
      properties:
        amount: { $ref: '#/components/schemas/Decimal' }
        currency: { type: string }
        rate: { $ref: '#/components/schemas/Decimal' }
    Question:
      type: object
      required: [field, text, options]
      properties:
        id: { type: string, format: uuid, description: 'Send it as reply_to with the answer.' }
        field: { type: string }
        text: { type: string }
        options: { type: array, items: { $ref: '#/components/schemas/Option' } }
        call: { type: object, description: 'The tool call that the answer completes, if it is another one.' }
    Option:
      type: object
      description: Show the label, and send the value as the text of a message.
      required: [value, label]
      properties:
        value: { type: string }
        label: { type: string }
    Message:
      type: object
      required: [text]
      properties:
        text: { type: string }
        sent_at: { type: string, format: date-time, description: 'When it was typed, at the offset of the device.' }
        preview: { type: boolean }
        reply_to: { type: string, format: uuid }
        private: { type: boolean, description: 'Keeps it out of the conversation, and from remote models.' }
        stream: { type: boolean, description: 'If a model is asked, the reply is text/event-stream: `progress` events with a text, then `outcome`.' }
    ModelRequests:
      type: object
      required: [requests]
      properties:
        requests: { type: array, items: { $ref: '#/components/schemas/ModelRequest' } }
    ModelRequest:
      type: object
      required: [at, model, host, local, tokens, body]
      properties:
        at: { type: string, format: date-time }
        model: { type: string }
        host: { type: string }
        local: { type: boolean }
        tokens: { type: integer }
        trouble: { type: string, description: 'Why it failed.' }
        body: { type: string, description: 'As it was sent, less any picture or recording.' }
    Models:
      type: object
      required: [language, tokens_today, daily_tokens]
      properties:
        language: { type: array, items: { type: string }, description: 'The first choice, then the fallback.' }
        vision: { type: string }
        speech: { type: string }
        tokens_today: { type: integer }
        daily_tokens: { type: integer }
    NewDevice:
      type: object
      required: [code, name]
      properties:
        code: { type: string, description: 'A pairing code or the recovery code.' }
        name: { type: string, minLength: 1, maxLength: 60 }
    Device:
      type: object
      required: [id, name, local, created_at]
      properties:
        id: { type: string }
        name: { type: string }
        local: { type: boolean, description: 'The command on a server''s own machine.' }
        created_at: { type: string, format: date-time }
    Devices:
      type: object
      required: [devices, you]
      properties:
        devices: { type: array, items: { $ref: '#/components/schemas/Device' } }
        you: { type: string, description: 'The caller''s id.' }
    Session:
      type: object
      required: [device, access_token, token_type, expires_in]
      properties:
        device: { $ref: '#/components/schemas/Device' }
        access_token: { type: string }
        token_type: { const: DPoP }
        expires_in: { type: integer, description: 'Seconds.' }
    Invitation:
      type: object
      required: [code, expires_at, server, url]
      properties:
        code: { type: string }
        expires_at: { type: string, format: date-time }
        server: { type: string }
        url: { type: string, description: 'What the QR code holds.' }
        recovery_code: { type: string, description: 'Only until a device has been paired.' }
    RecoveryCode:
      type: object
      required: [recovery_code]
      properties:
        recovery_code: { type: string }
    Revoked:
      type: object
      required: [device, tokens, writes]
      properties:
        device: { $ref: '#/components/schemas/Device' }
        tokens: { type: array, items: { $ref: '#/components/schemas/Token' } }
        writes: { type: array, items: { $ref: '#/components/schemas/Write' }, description: 'The newest 200 of the last 7 days.' }
    Write:
      type: object
      required: [operation, at, asked_by, state, summary]
      properties:
        operation: { type: string, format: uuid }
        at: { type: string, format: date-time }
        asked_by: { type: string }
        state: { type: string, enum: [awaiting_owner, blocked, applying, unconfirmed, verified, diverged, failed, cancelled] }
        summary: { type: string }
    Approval:
      type: object
      description: Show its summary, who asked and the reason.
      required: [operation, tool, asked_by, rule, reason, summary, action, confirmations_left, digest]
      properties:
        operation: { type: string, format: uuid }
        tool: { type: string }
        asked_by: { type: string }
        rule: { type: string }
        reason: { type: string }
        summary: { type: string }
        action: { type: string, description: 'JSON text. Hash it as it is.' }
        confirmations_left: { type: integer }
        expires_at: { type: string, format: date-time, description: 'Absent for a suspected duplicate. Hash it as it is.' }
        digest: { type: string, pattern: '^[0-9a-f]{64}$' }
    Approvals:
      type: object
      required: [approvals]
      properties:
        approvals: { type: array, items: { $ref: '#/components/schemas/Approval' } }
    Signed:
      type: object
      required: [signature]
      properties:
        signature: { type: string, description: 'In base64url.' }
        scopes: { type: array, items: { type: string }, description: 'For hosts.sign_in, some of the scopes of its action. Default all.' }
    Draft:
      type: object
      required: [created_at, text, question]
      properties:
        created_at: { type: string, format: date-time }
        text: { type: string, description: 'The message that raised the question.' }
        question: { $ref: '#/components/schemas/Question' }
    StatementRow:
      type: object
      required: [row, date, amount, currency, class, name, fate]
      properties:
        row: { type: integer }
        date: { type: string, description: 'Empty if it has none.' }
        amount: { $ref: '#/components/schemas/Decimal' }
        currency: { type: string, description: 'Empty if the file does not say.' }
        class: { type: string, enum: [out, in, refund, neutral, skipped] }
        name: { type: string }
        category: { type: string }
        fate: { type: string, enum: [new, refund, transfer, matched, doubtful, already_imported, skipped] }
        reason: { type: string, enum: [pending, not_paid, zero, balance, hold, unreadable] }
        entry: { type: string, format: uuid, description: 'The one that it is matched to, or may be.' }
    File:
      type: object
      description: A statement that came by mail.
      required: [id, name, from, at, preview]
      properties:
        id: { type: string, format: uuid }
        name: { type: string }
        from: { type: string, description: 'As the message claims.' }
        at: { type: string, format: date-time }
        preview: { type: string }
    Timeline:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Item' } }
        next: { type: string, format: date-time, description: 'Absent on the last page.' }
    Item:
      type: object
      required: [id, at, outcome, undone]
      properties:
        id: { type: string, format: uuid }
        at: { type: string, format: date-time }
        sent_at: { type: string, format: date-time }
        from: { type: string, description: 'The name of a host or token. Absent for a device.' }
        text: { type: string, description: 'The message, if there was one. A picture has an empty one.' }
        outcome: { $ref: '#/components/schemas/Outcome' }
        delivered: { enum: [review, budget, notice, briefing, reminder], description: 'What it is, if Steward said it unasked.' }
        undone: { type: boolean }
    Phone:
      type: object
      required: [passkey, push, push_key]
      properties:
        passkey: { type: boolean }
        push: { type: boolean }
        push_key: { type: string, description: 'The applicationServerKey to subscribe with, in base64url.' }
    Subscription:
      type: object
      required: [endpoint, p256dh, auth]
      properties:
        endpoint: { type: string }
        p256dh: { type: string }
        auth: { type: string }
    Inbox:
      type: object
      required: [approvals, drafts, under_way, files, notices]
      properties:
        approvals: { type: array, items: { $ref: '#/components/schemas/Approval' } }
        drafts: { type: array, items: { $ref: '#/components/schemas/Draft' } }
        under_way: { type: array, items: { $ref: '#/components/schemas/Outcome' } }
        files: { type: array, items: { $ref: '#/components/schemas/File' } }
        notices: { type: array, items: { type: string } }
    Pause:
      type: object
      required: [paused]
      properties:
        paused: { type: boolean }
    NewToken:
      type: object
      required: [name, scopes]
      properties:
        name: { type: string }
        scopes: { type: array, items: { type: string } }
        device: { type: string, description: 'The device whose revocation ends it. Default the caller.' }
    Secret:
      type: object
      required: [token]
      properties:
        token: { type: string }
    Token:
      type: object
      required: [id, name, scopes, device, created_at]
      properties:
        id: { type: string }
        name: { type: string }
        scopes: { type: array, items: { type: string } }
        device: { type: string }
        created_at: { type: string, format: date-time }
    Tokens:
      type: object
      required: [tokens]
      properties:
        tokens: { type: array, items: { $ref: '#/components/schemas/Token' } }
    Region:
      type: object
      required: [currency, zone, guessed]
      properties:
        currency: { type: string }
        zone: { type: string }
        guessed: { type: boolean }
    Standing:
      type: object
      required: [region, paused, domains, inbox, previews, models, jobs]
      properties:
        public_url: { type: string }
        region: { $ref: '#/components/schemas/Region' }
        paused: { type: boolean }
        domains: { type: object }
        inbox: { $ref: '#/components/schemas/Inbox' }
        previews: { type: integer }
        models: { $ref: '#/components/schemas/Models' }
        jobs: { type: array, items: { $ref: '#/components/schemas/Job' } }
    Job:
      type: object
      required: [id, name, silent]
      properties:
        id: { type: string }
        name: { type: string }
        last_success: { type: string, format: date-time }
        due: { type: string, format: date-time, description: 'In the past while it is failing.' }
        silent: { type: boolean, description: 'It is over an hour late.' }
        trouble: { type: string }
    Audit:
      type: object
      required: [entries, names, summaries]
      properties:
        entries: { type: array, items: { $ref: '#/components/schemas/AuditEntry' } }
        names: { type: object, description: 'Of callers, by id.' }
        summaries: { type: object, description: 'Of operations, by id.' }
    AuditEntry:
      type: object
      required: [seq, at, event, mac]
      properties:
        seq: { type: integer }
        at: { type: string, format: date-time }
        event: { $ref: '#/components/schemas/AuditEvent' }
        mac: { type: string }
    AuditEvent:
      type: object
      required: [caller, tool, result]
      properties:
        caller: { type: string }
        tool: { type: string }
        result: { type: string }
        rule: { type: string }
        operation: { type: string, format: uuid }
        digest: { type: string }
