package dev.steward.runtime.life;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.runtime.Served.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.transport.URIish;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultTest extends WriteContract {
    private Path folder;
    private Path vault;
    private Git git;

    @BeforeEach
    void open(@TempDir Path temporary) throws Exception {
        folder = temporary;
        vault = folder.resolve("vault");
        git = Git.init().setDirectory(vault.toFile()).setInitialBranch("main").call();
        page("garden.md", "# Garden\nTomatoes by the wall.\n今天种了番茄和豆角\n");
        page(
                "people/Mum.md",
                "---\r\n# hers\r\naliases: [Mama Li]\r\ncadence: weekly\r\nlast_contact: 2026-12-01\r\n---\r\nLikes tea.");
        commitAll(git);
        serve(folder, "vault", vault.toString(), "vault_deny", "Secrets, work/hr");
    }

    @Override
    Stream<Write> writes() {
        return Stream.of(
                new Write("notes.capture", "'text':'buy seeds'"),
                new Write("notes.file", "'path':'projects/shed','text':'# Shed'"),
                new Write("people.log_contact", "'name':'mom'"),
                new Write("people.describe", "'name':'Wen','birthday':'03-21'"));
    }

    @Override
    Map<String, String> stored() throws IOException {
        Map<String, String> pages = new TreeMap<>();
        try (Stream<Path> files = Files.walk(vault)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".md")).toList()) {
                pages.put(vault.relativize(file).toString(), Files.readString(file));
            }
        }
        return pages;
    }

    @Override
    long effects() throws IOException {
        try {
            return StreamSupport.stream(git.log().call().spliterator(), false).count();
        } catch (GitAPIException e) {
            throw new IOException(e);
        }
    }

    private void page(String path, String text) throws IOException {
        Files.createDirectories(vault.resolve(path).getParent());
        Files.writeString(vault.resolve(path), text);
    }

    private static void commitAll(Git where) throws GitAPIException {
        where.add().addFilepattern(".").call();
        where.commit().setSign(false).setMessage("by hand").call();
    }

    /** The system tells of a change a moment after it, and on a Mac some seconds after. */
    private void finds(String query, String expected) {
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        while (!say("search notes " + query).at("/text").equals(expected) && System.nanoTime() < deadline) {
            LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
        }
        assertThat(say("search notes " + query).at("/text")).isEqualTo(expected);
    }

    @Test
    void aCaptureKeepsItsLinesAndCommitsThatFileAlone() throws Exception {
        page("staged.md", "staged");
        git.add().addFilepattern("staged.md").call();
        page("garden.md", "edited");

        Reply reply = say("Note：ａ/b: paid 45 for lunch?\n\n\t- second line");

        assertThat(vault.resolve(reply.at("/receipts/0/record_id")))
                .hasParent(vault.resolve("inbox"))
                .content(UTF_8)
                .isEqualTo("ａ/b: paid 45 for lunch?\n\n\t- second line\n");
        assertThat(reply.at("/receipts/0/entry/commit"))
                .isEqualTo(git.getRepository().resolve("HEAD").name());
        assertThat(git.status().call().getUncommittedChanges()).containsExactlyInAnyOrder("staged.md", "garden.md");
        assertThat(served.entries()).isEmpty();
    }

    @Test
    void aChangeShowsItsDiffAndNeverOverwritesAnEditMadeMeanwhile() throws IOException {
        assertThat(say("add to page Garden: Beans too.").at("/text")).contains("\n+Beans too.");
        page("garden.md", "by hand\n");
        assertThat(approve().at("/error/code")).isEqualTo("page_changed");

        String version = tool("notes.read", "'path':'garden'").at("/result/version");
        page("garden.md", "by hand again\n");
        assertThat(tool("notes.file", "'path':'garden','text':'x','version':'" + version + "'")
                        .at("/error/code"))
                .isEqualTo("page_changed");

        tool("notes.file", "'path':'GARDEN.md','text':'new'");
        assertThat(approve().at("/status")).isEqualTo("recorded");
        page("garden.md", "newer\n");
        assertThat(say("undo").at("/error/code")).isEqualTo("page_changed");
        assertThat(stored()).containsEntry("garden.md", "newer\n").hasSize(2);
    }

    @Test
    void aHostThatMayOnlyWriteIsShownNoPage() {
        String host = served.token("writer", "notes.write", "people.write");

        assertThat(tool(host, "notes.file", "'path':'garden','text':'x'").json().toString())
                .contains("insufficient_scope")
                .doesNotContain("Tomatoes");
        assertThat(tool(host, "people.log_contact", "'name':'Mum'").json().toString())
                .contains("recorded")
                .doesNotContain("tea", "2026-12");
    }

    @Test
    void searchGivesPathAndLineInBothLanguagesAndFollowsTheFiles() throws IOException {
        finds("TOMATOES wall", "garden.md:2  Tomatoes by the wall.");
        finds("種了番茄", "garden.md:3  今天种了番茄和豆角");
        finds("豆", "garden.md:3  今天种了番茄和豆角");
        finds("\"wall tomatoes\"", "No page has that.");

        page("a/b/new.md", "\uFEFFone\r\nquince\r\n");
        finds("quince", "a/b/new.md:2  quince");
        Files.move(vault.resolve("a"), vault.resolve("c"));
        finds("quince", "c/b/new.md:2  quince");
        page("c/b/new.md", "medlar");
        finds("medlar", "c/b/new.md:1  medlar");
        Files.move(vault.resolve("c"), vault.resolve("secrets"));
        finds("medlar", "No page has that.");
    }

    @Test
    void searchFindsWhatAPlainScanDoes() throws IOException {
        var random = new Random(12);
        Supplier<String> word = () -> random.ints(1 + random.nextInt(5), 0, 12)
                .mapToObj(i -> "abcdeÉ番茄豆角菜园".substring(i, i + 1))
                .collect(joining());
        for (int i = 0; i < 60; i++) {
            page("r/" + i + ".md", Stream.generate(word).limit(30).collect(joining(" ")));
        }
        Map<String, String> pages = stored();
        for (String query : Stream.generate(word).limit(40).toList()) {
            assertThat(tool("notes.search", "'limit':200,'query':'" + query + "'")
                            .json()
                            .at("/result/hits")
                            .findValuesAsText("path")
                            .stream()
                            .filter(path -> path.startsWith("r/")))
                    .as(query)
                    .containsExactlyInAnyOrderElementsOf(pages.keySet().stream()
                            .filter(path ->
                                    path.startsWith("r/") && pages.get(path).contains(query))
                            .toList());
        }
    }

    @Test
    void lintFindsBrokenLinksAndOrphans() throws IOException {
        page(
                "index.md",
                "[[GARDEN#Beds|beds]] ![[plan.png]] [x](sub/My%20Page.md) [web](https://example.com/a)\n`[[code]]`\n```\n[[fenced]]\n```\n[[Gone]] [y](lost.md) [[Secrets/x]]");
        page("sub/My Page.md", "[up](../index.md) [[#Own]]");
        page("sub/plan.png", "");
        page("alone.md", "[[alone]]");

        Reply found = say("lint notes");

        assertThat(found.json().at("/result/broken"))
                .extracting(link -> link.get("line") + " " + link.get("target").asText())
                .containsExactlyInAnyOrder("6 Gone", "6 lost.md");
        assertThat(found.json().at("/result/orphans"))
                .extracting(JsonNode::asText)
                .containsExactly("alone.md");
    }

    @Test
    void deniedFoldersCannotBeReachedAndRawIsNeverChanged() throws IOException {
        for (String denied : List.of("secrets", "work/HR", "journal", "deep/Secrets", ".obsidian")) {
            page(denied + "/plan.md", "PLANTED [[nowhere]]");
        }
        page("raw/source.md", "source");
        Files.writeString(folder.resolve("outside.md"), "PLANTED");
        Files.createSymbolicLink(vault.resolve("door"), vault.resolve("secrets"));
        Files.createSymbolicLink(vault.resolve("leak.md"), folder.resolve("outside.md"));
        Files.createSymbolicLink(vault.resolve("people/Eve.md"), vault.resolve("secrets/plan.md"));
        Files.createSymbolicLink(vault.resolve("sources"), vault.resolve("raw"));
        String host = served.token("host", "notes.read", "notes.write", "people.read", "people.write");
        Map<String, String> before = stored();

        for (String path : List.of(
                "secrets/plan",
                "SECRETS/plan.md",
                "ｓecrets/plan",
                "ſecrets/plan",
                "secrets./plan",
                "work/hr/plan",
                "work//hr/plan",
                "people/../secrets/plan",
                "./secrets/plan",
                "secrets\\\\plan",
                "door/plan",
                "leak",
                "../outside",
                folder + "/outside",
                "journal/plan",
                "deep/secrets/plan",
                ".obsidian/plan",
                ".git/config",
                "people/Eve")) {
            assertThat(tool(host, "notes.read", "'path':'" + path + "'").at("/error/code"))
                    .as(path)
                    .isEqualTo("unknown_page");
            assertThat(tool(host, "notes.file", "'path':'" + path + "','text':'x'")
                            .at("/error/code"))
                    .as(path)
                    .isIn("page_denied", "invalid_argument");
        }
        for (String path : List.of("raw/source", "RAW/new", "sources/source")) {
            assertThat(tool("notes.file", "'path':'" + path + "','text':'x'").at("/error/code"))
                    .isEqualTo("page_denied");
        }

        assertThat(Stream.of(
                        tool(host, "notes.search", "'query':'planted'"),
                        tool(host, "notes.read", "'path':'[[plan]]'"),
                        tool(host, "notes.lint", ""),
                        tool(host, "people.list", ""),
                        tool(host, "people.log_contact", "'name':'Eve'")))
                .allSatisfy(
                        reply -> assertThat(reply.json().toString()).doesNotContain("PLANTED", "plan.md", "recorded"));
        assertThat(tool(host, "notes.read", "'path':'raw/source'").at("/text")).isEqualTo("source");
        assertThat(stored()).isEqualTo(before);
    }

    @Test
    void withARemoteItPullsAndPushesAndAConflictGoesToTheInbox() throws Exception {
        Path remote = folder.resolve("remote.git");
        Git.init()
                .setBare(true)
                .setInitialBranch("main")
                .setDirectory(remote.toFile())
                .call()
                .close();
        git.remoteAdd().setName("origin").setUri(new URIish(remote.toString())).call();
        assertThat(say("note: first").at("/text")).endsWith("Pushed.");

        Path laptop = folder.resolve("laptop");
        try (Git other = Git.cloneRepository()
                .setURI(remote.toString())
                .setDirectory(laptop.toFile())
                .call()) {
            Files.writeString(laptop.resolve("garden.md"), "from the laptop\n");
            commitAll(other);
            other.push().call();
            Files.move(remote, folder.resolve("away"));
            assertThat(say("note: offline").at("/receipts/0/entry/pushed")).isEqualTo("false");
            Files.move(folder.resolve("away"), remote);
            assertThat(say("note: back").at("/receipts/0/entry/pushed")).isEqualTo("true");
            assertThat(vault.resolve("garden.md")).hasContent("from the laptop");

            other.pull().call();
            assertThat(laptop.resolve("inbox").toFile().list()).hasSize(3);
            Files.writeString(laptop.resolve("garden.md"), "theirs\n");
            commitAll(other);
            other.push().call();
        }
        page("garden.md", "ours\n");
        assertThat(say("note: uncommitted").at("/text")).contains("Not pushed");
        commitAll(git);
        assertThat(say("note: committed").at("/text")).contains("Not pushed");

        assertThat(served.get(served.owner(), "/v1/inbox").at("/result/notices/0"))
                .contains("conflicting changes (garden.md)");
        assertThat(vault.resolve("garden.md")).hasContent("ours");
        assertThat(git.status().call().isClean()).isTrue();
    }

    @Test
    void aLockedRepositoryHoldsTheWriteBackUntilItIsFree() throws IOException {
        Path lock = Files.createFile(vault.resolve(".git/index.lock"));
        Map<String, String> before = stored();
        assertThat(say("note: later").at("/status")).isEqualTo("pending");
        assertThat(stored()).isEqualTo(before);

        Files.delete(lock);
        served.clock.advance(Duration.ofHours(1));
        served.steward.gate().recover();

        assertThat(effects()).isEqualTo(2);
    }

    @Test
    void aContactChangesOnlyItsOwnLinesAndAnEarlierOneIsNotTheLast() {
        Stream.of(
                        "rang Mama Li yesterday",
                        "上周五给妈妈打了电话",
                        "Mum's birthday is 3 March",
                        "keep in touch with mom every 2 weeks")
                .forEach(this::say);

        assertThat(vault.resolve("people/Mum.md"))
                .content(UTF_8)
                .isEqualTo(
                        "---\r\n# hers\r\naliases: [Mama Li]\r\ncadence: 14\r\nlast_contact: 2027-01-05\r\nbirthday: 03-03\r\n---\r\nLikes tea.\r\n- 2027-01-05 rang Mama Li yesterday\r\n- 2027-01-01 上周五给妈妈打了电话\r\n");
    }

    @Test
    void anExpenseWithSomeoneHasTwoReceiptsAndOneUndo() throws IOException {
        Map<String, String> before = stored();
        Supplier<Reply> send = () -> served.post(
                served.owner(), "/v1/messages", Map.of("text", "coffee with Wen 38"), "Idempotency-Key", "k");

        assertThat(List.of(send.get(), send.get()))
                .allSatisfy(reply -> assertThat(reply.json().get("receipts").findValuesAsText("ledger"))
                        .containsExactly("local", "vault"));
        assertThat(stored())
                .containsEntry("people/Wen.md", "---\nlast_contact: 2027-01-06\n---\n- 2027-01-06 coffee with Wen\n");
        assertThat(say("undo").json().get("receipts")).hasSize(2);
        assertThat(served.entries()).isEmpty();
        assertThat(stored()).isEqualTo(before);
    }

    @Test
    void eachClauseAndEachPersonGetsItsOwnReceipt() throws IOException {
        """
    run 5k, coffee 18           | local health
    午饭45，体重72               | local health
    called Mum, taxi 1,280      | local vault
    weight 72, slept 7h         | health health
    dinner with Tom and Anna 300 | local vault vault
    和小王、妈妈吃饭 200          | local vault vault
    """.lines().map(line -> line.split("\\s*\\| ", 2)).forEach(
                row -> assertThat(say(row[0]).json().findValuesAsText("ledger"))
                        .as(row[0])
                        .containsExactly(row[1].split(" ")));
        assertThat(say("undo").json().get("receipts")).hasSize(3);
        assertThat(say("weight 71, feeling odd").at("/status")).isEqualTo("question");
        assertThat(say("yes").json().get("receipts")).hasSize(1);
        assertThat(say("note: called Mum, taxi 30").json().get("receipts")).hasSize(1);

        assertThat(served.entries())
                .containsExactly("dinner with Tom and Anna 300.00", "taxi 1280.00", "午饭 45.00", "coffee 18.00");
    }

    @Test
    void aBirthdayKeepsItsYearAndBrokenPropertiesAreLeftAlone() throws IOException {
        page("people/Kim.md", "---\nbirthday: 1990-04-01\nlast_contact:\n  - 2026-10-01\ntags: [a]\n---\n");
        page("people/Bob.md", "---\ntitle: Re: hello\n---\n");
        Stream.of("Kim's birthday is 2 April", "called Kim").forEach(this::say);

        assertThat(stored().get("people/Kim.md"))
                .startsWith("---\nbirthday: 1990-04-02\nlast_contact: 2027-01-06\ntags: [a]\n---\n");
        assertThat(say("called Bob").at("/error/code")).isEqualTo("unreadable_page");
        assertThat(tool("notes.file", "'path':'garden.md/x','text':'x'").at("/error/code"))
                .isEqualTo("page_denied");
        assertThat(tool("notes.file", "'path':'People/New','text':'x'").at("/receipts/0/record_id"))
                .isEqualTo("people/New.md");
    }

    @Test
    void whatIsNoContactWritesNoPage() throws IOException {
        Stream.of(
                        "coffee with milk 12",
                        "lunch with Visa 45",
                        "Coffee With Cake 30",
                        "和同事吃饭80",
                        "called the bank",
                        "should call Mum",
                        "didn't call Mum",
                        "called Mum?",
                        "call Mum tomorrow",
                        "flowers for Mum 60",
                        "private: dinner with Mum 90",
                        "saw 25",
                        "note pad 12",
                        "给妈妈打电话")
                .forEach(this::say);

        assertThat(effects()).isOne();
    }

    @Test
    void theBriefingNudgesOncePerPersonAWeekAndIsOtherwiseQuiet() {
        say("lunch 45");
        served.runJobs();
        IntStream.range(0, 14).forEach(day -> served.pass(Duration.ofDays(1)));

        assertThat(served.delivered().stream()
                        .filter(item -> item.get("delivered").asText().equals("briefing"))
                        .map(item -> item.at("/outcome/text").asText()))
                .hasSize(2)
                .allMatch(
                        text -> text.matches(
                                "It has been \\d+ days since you were in touch with Mum.\nSpent so far in January 2027: ¥45.00."));
        assertThat(tool(served.token("narrow", "briefing.read"), "briefing.today", "")
                        .at("/text"))
                .isEqualTo("Nothing needs you today.");
    }
}
