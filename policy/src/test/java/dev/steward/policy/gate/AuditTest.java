package dev.steward.policy.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.policy.audit.AuditLog.Verification;
import dev.steward.policy.keys.KeyRing;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest extends GateFixture {
    @BeforeEach
    void makeFiveEntries() {
        put(HOST, "saffron", 45);
        put(READER, "saffron", 45);
        call(HOST, "saffron.tool", "");
        call(READER, "jar.count", "'label':'saffron','amount':1");
        books.audit().saveAnchor();
    }

    @Test
    void everyCallIsLoggedRefusalsIncluded() {
        assertThat(books.audit().latest(10))
                .extracting(
                        entry -> entry.event().result() + " " + entry.event().rule())
                .containsExactly(
                        "applying null",
                        "verified null",
                        "refused insufficient_scope",
                        "refused unknown_tool",
                        "answered null");
        assertThat(books.audit().verify()).isEqualTo(new Verification(5, null));
    }

    @Test
    void theGatesTablesHoldNoReadableText() {
        assertThat(database.list("""
                        select a::text from policy.audit a union all
                        select o::text || encode(sealed_order || sealed_progress, 'escape') from policy.operation o""", row -> row.getString(1))).hasSize(6).noneMatch(row -> row.contains("saffron"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"update policy.audit set rule = null", "delete from policy.audit", "truncate policy.audit"})
    void theApplicationsRoleCanOnlyAppend(String statement) {
        assertThatThrownBy(() -> database.update(statement)).hasMessageContaining("permission denied");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    update policy.audit set result = 'answered' where seq = 3       | 2 | ALTERED
                    update policy.audit set at = at + interval '1 us' where seq = 1 | 0 | ALTERED
                    delete from policy.audit where seq = 2                          | 1 | MISSING
                    delete from policy.audit where seq > 3                          | 3 | MISSING
                    truncate policy.audit                                           | 0 | MISSING
                    """)
    void verifyNamesTheFirstBadEntryAndLaterCallsDoNotHideIt(String tampering, long sound, Verification.Fault fault) {
        asAdmin(tampering);
        restart();
        assertThat(books.audit().verify()).isEqualTo(new Verification(sound, fault));

        IntStream.range(0, 4).forEach(i -> put(HOST, "later " + i, 1));
        assertThat(books.audit().verify()).isEqualTo(new Verification(sound, fault));
    }

    @Test
    void aSealedValueOpensOnlyInItsPlaceAndWithItsMasterKey() throws IOException {
        byte[] sealed = books.keys().seal("here", "saffron");

        assertThat(books.keys().unseal("here", sealed, String.class)).isEqualTo("saffron");
        assertThatThrownBy(() -> books.keys().unseal("there", sealed, String.class))
                .hasMessageContaining("altered");
        Files.writeString(home.resolve("master.key"), KeyRing.newSecret());
        assertThatThrownBy(this::restart).hasMessageContaining("not this database's key");
    }
}
