package dev.steward.finance.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.steward.finance.Household;
import dev.steward.kit.domain.Domain;
import dev.steward.policy.database.DatabaseException;
import dev.steward.policy.outcome.Outcome;
import dev.steward.policy.outcome.Status;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalImportTest extends ImportContract {

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx"})
    void anExportImportsIntoAnEmptyLedgerAsTheSameEntries(String format, @TempDir Path folder) throws IOException {
        home.rates.set("JPY", "0.048731");
        home.log("=1+1", "1234.5", "'note':'@x, \\u0027y','scope':'family','account':'-card'");
        home.log("ramen", "1200", "'currency':'JPY','trip':'Tokyo','date':'2026-12-30'");
        home.log("shoes", "400");
        home.log("shoes", "100", "'kind':'refund'");
        home.log("Opening balance", "50", "'kind':'transfer','to_account':'savings'");
        home.log("工资", "9000", "'kind':'income'");
        byte[] file = Files.readAllBytes(home.platform
                .spool()
                .resolve(home.call("export", "'format':'%s'", format)
                        .result()
                        .get("file")
                        .asText()));

        try (var empty = new Household(folder)) {
            assertThat(new Upload(empty, file).write("").status()).isEqualTo(Status.RECORDED);
            for (String kind : List.of("expense", "refund", "transfer", "income")) {
                assertThat(empty.query("'kind':'" + kind + "'").get("entries"))
                        .isNotEmpty()
                        .isEqualTo(home.query("'kind':'" + kind + "'").get("entries"));
            }
        }
        assertThat(new Upload(home, file).write("").text()).startsWith("Nothing new");
    }

    @Test
    void afterACrashBetweenAWriteAndItsNoteItResumesAndWritesEachRowOnce() {
        Outcome waiting = new Upload(home, rows(4_500)).propose("");
        home.asAdmin(
                "create function finance.crash() returns trigger language plpgsql as 'begin raise exception ''crash''; end';"
                        + "create trigger crash before update on finance.batch for each row when (new.done and new.number = 1) execute function finance.crash()");
        assertThatThrownBy(() -> home.approve(waiting)).isInstanceOf(DatabaseException.class);
        assertThat(home.finance.notices().get(0).in(Locale.ENGLISH))
                .isEqualTo("Importing: 2,000 of 4,500 rows are written.");
        home.asAdmin("drop trigger crash on finance.batch");

        home.restart();
        home.clock.advance(Duration.ofMinutes(2));
        home.gate.recover();

        assertThat(home.call("operations.get", "'operation':'%s'", waiting.operation())
                        .status())
                .isEqualTo(Status.RECORDED);
        assertThat(home.total("")).isEqualTo("4500.00");
    }

    private static MimeMessage mail(String from, String csv) throws MessagingException {
        var attachment = new MimeBodyPart();
        attachment.setText(csv);
        attachment.setFileName("statement.csv");
        var message = new MimeMessage((Session) null);
        message.setFrom(from);
        message.setContent(new MimeMultipart(attachment));
        message.saveChanges();
        return message;
    }

    private void awaitFiles(int count) {
        for (int tries = 0;
                tries < 300
                        && home.finance.files(Locale.ENGLISH).stream()
                                        .filter(file -> !file.preview().isEmpty())
                                        .count()
                                < count;
                tries++) {
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        assertThat(home.finance.files(Locale.ENGLISH)).hasSize(count);
    }

    @Test
    void mailFromAnAllowedSenderWaitsInTheInboxOnceAlsoAcrossALostConnection() throws Exception {
        int port;
        try (var probe = new ServerSocket(0)) {
            port = probe.getLocalPort();
        }
        var server = new GreenMail(new ServerSetup(port, "127.0.0.1", ServerSetup.PROTOCOL_IMAP));
        server.start();
        home.settings.putAll(Map.of(
                "mail_url",
                "imap://127.0.0.1:" + port,
                "mail_user",
                "steward",
                "mail_password",
                "secret",
                "mail_senders",
                "@bank.example"));
        home.restart();
        var user = server.setUser("steward@home.example", "steward", "secret");
        Runnable stop = home.finance.listen();
        try {
            user.deliver(mail("bank.example@evil.example", rows(7)));
            user.deliver(mail("Bank <Bills@Bank.example>", rows(2)));
            awaitFiles(1);

            server.reset();
            user = server.setUser("steward@home.example", "steward", "secret");
            for (int count : List.of(2, 2, 3)) {
                user.deliver(mail("bills@bank.example", rows(count)));
            }
            awaitFiles(2);
        } finally {
            stop.run();
            server.stop();
        }

        Domain.File file = home.finance.files(Locale.ENGLISH).stream()
                .filter(each -> each.preview().contains("Rows: 3"))
                .findAny()
                .orElseThrow();
        assertThat(home.total("")).isEqualTo("0.00");
        Household.assertRefused(
                home.call(Household.HOST, "import_statement", "'file':'%s'", file.id()), "unknown_file");
        home.approve(home.call("import_statement", "'file':'%s'", file.id()));
        assertThat(home.total("")).isEqualTo("3.00");
        assertThat(home.finance.files(Locale.ENGLISH)).hasSize(1);
    }
}
