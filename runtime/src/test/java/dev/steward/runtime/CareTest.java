package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.exceptionfactory.jagged.x25519.X25519KeyPairGenerator;
import dev.steward.kit.settings.Preferences;
import dev.steward.policy.database.Migrations;
import dev.steward.policy.gate.Books;
import dev.steward.policy.keys.KeyRing;
import dev.steward.policy.keys.SealedColumns;
import dev.steward.testkit.Concurrently;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CareTest {
    @TempDir
    Path folder;

    private static List<String> keysInUse(Served served) {
        Books books = served.steward.books();
        return new SealedColumns(books.database(), books.keys())
                .all().stream()
                        .flatMap(column -> served
                                .column("select distinct encode(substr(%s, 1, 4), 'hex') from %s where %1$s is not null"
                                        .formatted(column.name(), column.table()))
                                .stream())
                        .distinct()
                        .toList();
    }

    private static void setRecoveryKey(Served served) throws GeneralSecurityException {
        String key = new X25519KeyPairGenerator().generateKeyPair().getPublic().toString();
        assertThat(served.post(served.owner(), "/v1/keys/recovery", Map.of("key", key))
                        .at("/status"))
                .isEqualTo("answered");
    }

    @Test
    void everyColumnOfBytesSaysHowItIsSealedOrIsKnownNotToBe() {
        try (var served = new Served(folder)) {
            assertThat(served.column("""
                    select table_name || '.' || column_name from information_schema.columns
                    where data_type = 'bytea' and table_schema <> 'pg_catalog'
                        and col_description((table_schema || '.' || table_name)::regclass, ordinal_position) is null"""))
                    .containsExactlyInAnyOrder("data_key.wrapped", "device.public_key", "job.task_data");
        }
    }

    @Test
    void keysRotateUnderLoadAndADeviceOnlyHasToSignInAgain() throws IOException {
        try (var served = new Served(folder)) {
            List.of("remember that I like tea", "dinner", "remind me tomorrow to rest")
                    .forEach(served::say);
            served.approve(served.get(served.owner(), "/v1/approvals").json().at("/result/approvals/0"));
            String token = served.token("host", "finance.write");
            Phone phone = Phone.first(served);
            String master = Files.readString(served.home.keys().resolve("master.key"));

            List<String> statuses = Concurrently.run(
                    30,
                    i -> (i == 15
                                    ? phone.post("/v1/keys/rotation", Map.of())
                                    : served.say(token, Map.of("text", "lunch " + (i + 1))))
                            .at("/status"));
            served.steward.upkeep();

            assertThat(statuses).containsOnly("recorded", "answered");
            assertThat(keysInUse(served)).containsExactly("00000002");
            assertThat(served.home.keys().resolve("master.key")).content().isNotEqualTo(master);
            assertThat(phone.say("tea 5").at("/error/code")).isEqualTo("invalid_token");
            phone.signIn();
            assertThat(phone.say("what do you remember").at("/text")).contains("tea");
            try (Steward restarted = served.anotherNode()) {
                assertThat(restarted.books().audit().verify().fault()).isNull();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRotationThatACrashCutShortIsFinishedAtTheNextStart(boolean committed) throws IOException {
        try (var served = new Served(folder)) {
            served.say("lunch 45");
            Path master = served.home.keys().resolve("master.key");
            String old = Files.readString(master);
            Preferences.put(served.steward.books().database(), "keys.rotating", served.clock.instant());
            if (committed) {
                served.steward.books().keys().rotate(true);
            }
            Files.writeString(
                    master.resolveSibling("master.key.next"),
                    committed ? Files.readString(master) : KeyRing.newSecret());
            Files.writeString(master, old);

            try (Steward restarted = served.anotherNode()) {
                restarted.upkeep();
                assertThat(new SealedColumns(
                                        restarted.books().database(),
                                        restarted.books().keys())
                                .verify())
                        .isEqualTo(3);
            }
            assertThat(keysInUse(served)).containsExactly(committed ? "00000002" : "00000001");
        }
    }

    @Test
    void backupsComeEachNightAreCopiedAndThinnedOut() throws IOException, GeneralSecurityException {
        Path copies = Files.createDirectory(folder.resolve("copies"));
        try (var served = new Served(
                folder, "reviews", "none", "backup_folder", "it's; here", "backup_command", "cp \"$1\" " + copies)) {
            assertThat(served.get(served.owner(), "/v1/status").at("/result/domains/backup"))
                    .isEqualTo("none");
            setRecoveryKey(served);
            served.runJobs();
            for (int i = 0; i < 20; i++) {
                served.pass(Duration.ofDays(3));
            }
            assertThat(copies.toFile().list()).hasSize(21);
            assertThat(served.home.folder().resolve("it's; here").toFile().list())
                    .hasSize(15)
                    .contains("steward-2027-01-06T043000Z.zip.age", "steward-2027-03-07T043000Z.zip.age");
        }
    }

    @Test
    void anUpgradeIsBackedUpFirstAndAnOlderProgramRefusesNewerData() {
        try (var served = new Served(folder)) {
            Migrations migrations = served.steward.books().database().migrations();
            migrations.migrate("upgraded", "1");
            migrations.migrate("upgraded");
            assertThat(served.home.folder().resolve("backups").toFile().list())
                    .singleElement()
                    .asString()
                    .startsWith("upgrade-");
            assertThat(served.home.keys().toFile().list()).anyMatch(name -> name.startsWith("upgrade-"));

            served.asAdmin(
                    "insert into kit.flyway_schema_history values (9, '99', 'later', 'SQL', 'V99__later.sql', 1, 'x', now(), 1, true)");
            served.asAdmin("comment on schema kit is '" + Migrations.MARK + "later'");
            assertThatThrownBy(() -> migrations.migrate("kit")).hasMessageContaining("newer Steward");
        }
    }

    @Test
    void afterItsTimeOnlyTheLedgerTheAuditAndWhatWaitsAreLeft() {
        try (var served = new Served(folder)) {
            served.runJobs();
            List.of("lunch 45", "taxi 30", "undo", "coffee", "18", "ramen 10 usd", "dinner")
                    .forEach(served::say);
            served.pass(Duration.ofDays(1));
            for (int night = 0; night < 3; night++) {
                served.pass(Duration.ofDays(night == 0 ? 410 : 1));
            }
            for (String table : List.of("policy.operation", "runtime.message", "kit.delivery", "finance.rate")) {
                assertThat(served.column("select 1 from " + table)).as(table).isEmpty();
            }
            assertThat(served.entries()).contains("lunch 45.00", "coffee 18.00");
            assertThat(served.get(served.owner(), "/v1/inbox").json().at("/result/drafts"))
                    .isNotEmpty();
            assertThat(served.get(served.owner(), "/v1/audit/verification").at("/text"))
                    .contains("intact");
        }
    }

    @Test
    void theCheckUpNamesEachFaultWithItsFix() throws IOException {
        try (var served = new Served(folder)) {
            for (Path path : List.of(served.home.folder(), served.home.keys())) {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
            }
            served.clock.advance(Duration.ofDays(3650));
            assertThat(served.get(served.owner(), "/v1/checkup")
                            .json()
                            .at("/result/findings")
                            .valueStream()
                            .map(finding -> finding.get("health").asText() + " "
                                    + finding.get("text").asText()))
                    .anyMatch(line -> line.startsWith("fail") && line.endsWith("chmod go-rwx " + served.home.keys()))
                    .anyMatch(line -> line.startsWith("fail") && line.contains("set-ntp"))
                    .anyMatch(line -> line.startsWith("warn") && line.contains("steward keys recovery"));
        }
    }

    @Test
    void metricsNeedTheirOwnScope() {
        try (var served = new Served(folder)) {
            served.say("car 90000");
            assertThat(served.get(served.token("host", "finance.read"), "/metrics")
                            .status())
                    .isEqualTo(403);
            assertThat(served.get(served.token("prometheus", "metrics.read"), "/metrics")
                            .json()
                            .asText())
                    .contains(
                            "steward_unfinished_operations{state=\"awaiting_owner\"} 1.0",
                            "steward_request_seconds_count{method=\"POST\",route=\"/v1/messages\"} 1");
        }
    }
}
