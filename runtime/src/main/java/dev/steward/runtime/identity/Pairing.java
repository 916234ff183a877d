package dev.steward.runtime.identity;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.util.stream.Collectors.joining;

import dev.steward.kit.language.Lexer;
import dev.steward.policy.audit.AuditEntry;
import dev.steward.policy.caller.Caller;
import dev.steward.policy.database.Sql;
import dev.steward.policy.gate.Books;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** The codes that admit a new device: a short one for the moment, and a long one on paper. Only digests are stored. */
public record Pairing(Books books, Devices devices) {
    private static final Duration LIFETIME = Duration.ofMinutes(10);
    private static final int TRIES = 5;
    private static final int CODE_LENGTH = 8;
    private static final int RECOVERY_LENGTH = 28;

    /** Crockford's, which has no letter that passes for a digit. */
    private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String RECOVERY = "recovery code";

    public record Code(String code, Instant expiresAt) {}

    /** It takes the place of any earlier one, so that a guess has one code to hit. */
    public Code open(Caller by) {
        var code = new Code(
                random(CODE_LENGTH), books.clock().instant().plus(LIFETIME).truncatedTo(ChronoUnit.SECONDS));
        return books.audit().inTurn(turn -> {
            turn.update(
                    "delete from runtime.pairing; insert into runtime.pairing (digest, made_by, tries_left, expires_at) values (?, ?, ?, ?)",
                    digest(code.code()),
                    by.id(),
                    TRIES,
                    code.expiresAt());
            turn.append(new AuditEntry.Event(by.id(), "pairing", "opened", null, null, null));
            return code;
        });
    }

    /** A key that is paired already gets its device again, so a lost reply costs no code. */
    public Devices.Device redeem(String code, PublicKey key, String name) {
        return devices.holding(key)
                .or(() -> books.audit()
                        .inTurn(turn -> admitter(turn, code).map(by -> {
                            turn.update("update runtime.recovery set in_force = true");
                            return devices.register(turn, key, name, by);
                        })))
                .orElseThrow(() -> RUNTIME.refusal("bad_code"));
    }

    private Optional<String> admitter(Sql sql, String code) {
        if (isRecoveryCode(sql, code)) {
            return Optional.of(RECOVERY);
        }
        Optional<String> by = sql.first(
                "delete from runtime.pairing where digest = ? and tries_left > 0 and expires_at > ? returning made_by",
                row -> row.getString(1),
                digest(code),
                books.clock().instant());
        sql.update("update runtime.pairing set tries_left = tries_left - 1 where tries_left > 0");
        return by;
    }

    /** Whether a device has ever been paired, so that the local command no longer speaks for the owner alone. */
    public boolean hasHappened() {
        return books.database()
                .first("select from runtime.recovery where in_force", row -> true)
                .isPresent();
    }

    /** For an owner who has lost every device and the recovery code. */
    public void startOver() {
        devices.list().stream()
                .filter(device -> !device.local())
                .forEach(device -> devices.revoke(device, devices.local()));
        books.audit().inTurn(turn -> {
            turn.append(new AuditEntry.Event(devices.local().id(), "pairing", "reset", null, null, null));
            return turn.update("delete from runtime.pairing; delete from runtime.recovery");
        });
    }

    /** The earlier one stops working. */
    public String newRecoveryCode(Caller by) {
        String code = random(RECOVERY_LENGTH);
        return books.audit().inTurn(turn -> {
            if (turn.update("update runtime.recovery set digest = ?", digest(code)) == 0) {
                turn.update("insert into runtime.recovery values (?, false)", digest(code));
            }
            turn.append(new AuditEntry.Event(by.id(), RECOVERY, "created", null, null, null));
            return code;
        });
    }

    boolean isRecoveryCode(Sql sql, String code) {
        return sql.first("select from runtime.recovery where digest = ?", row -> true, digest(code))
                .isPresent();
    }

    /** Case, spaces, dashes and look-alike letters make no difference. */
    private String digest(String code) {
        String plain = Lexer.key(code)
                .toUpperCase(Locale.ROOT)
                .replaceAll("[^0-9A-Z]", "")
                .replace('O', '0')
                .replaceAll("[IL]", "1");
        return books.keys().digest("pairing", plain);
    }

    private static String random(int length) {
        return RANDOM.ints(length, 0, ALPHABET.length())
                .mapToObj(i -> String.valueOf(ALPHABET.charAt(i)))
                .collect(joining())
                .replaceAll("(.{4})(?=.)", "$1-");
    }
}
