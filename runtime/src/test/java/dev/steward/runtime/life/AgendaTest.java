package dev.steward.runtime.life;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.connectors.caldav.CalDav;
import dev.steward.testkit.Radicale;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("node")
class AgendaTest extends WriteContract {
    private static final String YOGA = """
            BEGIN:VCALENDAR
            VERSION:2.0
            PRODID:another app
            BEGIN:VEVENT
            UID:yoga
            DTSTAMP:20260101T000000Z
            DTSTART;TZID=America/New_York:20270301T090000
            DURATION:PT1H
            RRULE:FREQ=WEEKLY;COUNT=3
            SUMMARY:Yoga
            DESCRIPTION:Mat\\, towel\\nand water
            X-OWN;X-P="a:b":kept
            END:VEVENT
            END:VCALENDAR
            """;

    private Radicale server;

    @BeforeAll
    void launch(@TempDir Path folder) throws IOException {
        server = new Radicale(folder);
    }

    @AfterAll
    void end() {
        server.close();
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        server.clear();
        serve(folder, "caldav_url", server.url(), "caldav_user", Radicale.USER, "caldav_password", Radicale.PASSWORD);
    }

    @Override
    Stream<Write> writes() {
        return Stream.of(
                new Write(
                        "agenda.add",
                        "'title':'a, b; c\\\\d 看牙','from':'2027-01-31','at':'9:00','every':'month','alarm':1530,'location':'x\\nEND:VEVENT'"),
                new Write("agenda.change", "'id':'standup','at':'11:00'", "event: standup every Monday at 9:30"),
                new Write("agenda.remove", "'id':'standup','all':false", "event: standup every Monday at 9:30"));
    }

    @Override
    List<String> stored() {
        return server.ics()
                .lines()
                .filter(line -> line.matches("(SUMMARY|DTSTART;|DUE|EXDATE|RRULE:FREQ=[WMD]|RECURRENCE-ID|STATUS).*"))
                .sorted()
                .toList();
    }

    @Override
    long effects() {
        return server.ics()
                .lines()
                .filter(line -> line.matches("BEGIN:V(EVENT|TODO)|EXDATE.*"))
                .count();
    }

    private List<String> listed(String from, String to) {
        return tool("agenda.list", "'from':'" + from + "','to':'" + to + "'")
                .json()
                .at("/result/agenda")
                .valueStream()
                .map(item ->
                        item.get("title").asText() + " " + item.path("start").asText())
                .toList();
    }

    @Test
    void commonPhrasingsAreReadWithNoModel() {
        """
        event: dentist Friday 3-4pm                          | In the calendar: dentist, Friday 8 January 2027 15:00–16:00.
        event: workshop tomorrow 11-1pm                      | In the calendar: workshop, Thursday 7 January 2027 11:00–13:00.
        event: call from 9:30 to 11 on 3 March               | In the calendar: call, Wednesday 3 March 2027 09:30–11:00.
        event: lunch tomorrow at noon for 90 minutes         | In the calendar: lunch, Thursday 7 January 2027 12:00–13:30.
        add Wen's party on Saturday to my calendar           | In the calendar: Wen's party, Saturday 9 January 2027.
        日程：周五晚上7点到9点看电影                           | 已加入日历：看电影，2027年1月8日星期五 19:00–21:00。
        event: haircut                                       | On which day, and at what time?
        tomorrow at 4                                        | In the calendar: haircut, Thursday 7 January 2027 16:00–17:00.
        task: read chapters 3-4 by Friday                    | Added the task: read chapters 3-4, Friday 8 January 2027.
        待办：明天交电费200                                    | 已添加待办：交电费200，2027年1月7日星期四。
        vet tomorrow at 10                                   | Add "vet" to the calendar?
        no                                                   | Dropped
        reschedule dentist to Saturday at 10                 | Changed: dentist, Saturday 9 January 2027 10:00–11:00.
        done: chapters                                       | Ticked off: read chapters 3-4, Friday 8 January 2027.
        cancel event workshop                                | Removed: workshop, Thursday 7 January 2027 11:00–13:00.
        what's on today?                                     | Nothing is on.
        我的待办                                              | ☐ 交电费200，2027年1月7日星期四
        event: dinner Friday at 7                            | In the calendar: dinner, Friday 8 January 2027 19:00–20:00.
        move dinner to 9:30                                  | Changed: dinner, Friday 8 January 2027 21:30–22:30.
        把看电影改到周六晚上8点                                | 已修改：看电影，2027年1月9日星期六 20:00–22:00。
        日程：每周一三五早上7点跑步                             | 已加入日历：跑步，2027年1月8日星期五 07:00–08:00，之后每星期一、星期三和星期五
        日程 明天晚上12点 抢票                                 | 已加入日历：抢票，2027年1月8日星期五 00:00
        event: launch tonight at midnight                    | In the calendar: launch, Thursday 7 January 2027 00:00
        event: meeting tomorrow half past 3                  | In the calendar: meeting, Thursday 7 January 2027 15:30
        event: club first Monday of every month at 7pm       | Steward cannot
        event: Sunday roast Saturday 1pm                     | Add "roast Saturday" on Sunday 10 January 2027 13:00?
        event: trip to Tokyo Jan 20-25                       | In the calendar: trip to Tokyo, Wednesday 20 January 2027 until Monday 25 January 2027.
        event: holiday from Feb 1 to Feb 7                   | In the calendar: holiday, Monday 1 February 2027 until Sunday 7 February 2027.
        日程：1月20日到25日 出差                               | 已加入日历：出差，2027年1月20日星期三 至 2027年1月25日星期一。
        reschedule holiday on Feb 1 to Tuesday               | Changed: holiday, Tuesday 2 February 2027 until Monday 8 February 2027.
        待办：买一点水果                                       | 已添加待办：买一点水果。
        cancel event 水果                                     | 过去 30 天
        calendar 25                                           | Recorded calendar
        """.lines()
                .map(line -> line.split("\\s*\\| ", 2))
                .forEach(row -> assertThat(say(row[0]).at("/text")).as(row[0]).startsWith(row[1]));

        assertThat(server.ics()).doesNotContain("vet");
    }

    @Test
    void anotherAppsSeriesKeepsItsHourOverAClockChangeAndAllThatStewardDoesNotKnow() {
        server.put("yoga.ics", YOGA);
        assertThat(listed("2027-03-01", "2027-04-01"))
                .containsExactly(
                        "Yoga 2027-03-01T22:00:00+08:00",
                        "Yoga 2027-03-08T22:00:00+08:00",
                        "Yoga 2027-03-15T21:00:00+08:00");

        assertThat(tool("agenda.change", "'id':'yoga','on':'2027-03-08','date':'2027-03-09'")
                        .at("/status"))
                .isEqualTo("recorded");
        assertThat(tool("agenda.remove", "'id':'yoga','on':'2027-03-01'").at("/status"))
                .isEqualTo("recorded");

        assertThat(listed("2027-03-01", "2027-04-01"))
                .containsExactly("Yoga 2027-03-09T22:00:00+08:00", "Yoga 2027-03-15T21:00:00+08:00");
        assertThat(server.ics()).contains("X-OWN;X-P=\"a:b\":kept", "DESCRIPTION:Mat\\, towel\\nand water");
    }

    @Test
    void ourOwnSeriesKeepsItsHourAndItsEndOfMonth() throws IOException {
        tool("finance.set_region", "'zone':'Europe/Berlin'");
        tool("agenda.add", "'title':'close','every':'month','day':30,'at':'9:00','until':'2027-03-30'");

        assertThat(listed("2027-01-01", "2027-12-01"))
                .containsExactly(
                        "close 2027-01-30T09:00:00+01:00",
                        "close 2027-02-28T09:00:00+01:00",
                        "close 2027-03-30T09:00:00+02:00");
        assertThat(server.ics()).contains("TZID:Europe/Berlin");
    }

    @Test
    void aRepeatingTaskMovesOnWhenItIsTickedOff() {
        say("task: water plants every Friday at 8");
        say("done: water plants");

        assertThat(listed("2027-01-01", "2027-02-01")).containsExactly("water plants 2027-01-15T08:00:00+08:00");
        assertThat(server.ics()).contains("BEGIN:VALARM");
    }

    @Test
    void aSecondDoneAsksBeforeItTicksOffTheNextDay() {
        say("task: water plants every Friday at 8");
        say("done: water plants");

        assertThat(say("done: water plants").at("/status")).isEqualTo("question");
        assertThat(listed("2027-01-01", "2027-02-01")).containsExactly("water plants 2027-01-15T08:00:00+08:00");

        say("yes");
        assertThat(listed("2027-01-01", "2027-02-01")).containsExactly("water plants 2027-01-22T08:00:00+08:00");
    }

    @Test
    void anAlarmForAnInstantMovesWithItsTask() {
        server.put("parcel.ics", """
            BEGIN:VCALENDAR
            VERSION:2.0
            BEGIN:VTODO
            UID:parcel
            SUMMARY:Parcel
            DUE:20270107T020000Z
            BEGIN:VALARM
            ACTION:DISPLAY
            DESCRIPTION:Parcel
            TRIGGER;VALUE=DATE-TIME:20270107T010000Z
            END:VALARM
            END:VTODO
            END:VCALENDAR
            """);

        assertThat(say("reschedule parcel to Saturday").at("/status")).isEqualTo("recorded");
        assertThat(server.ics()).contains("TRIGGER;VALUE=DATE-TIME:20270109T010000Z");
    }

    @Test
    void anythingWithInviteesWaitsForApprovalAndSoDoesItsUndo() throws IOException {
        assertThat(say("event: review Friday at 10 with wen@example.com").at("/status"))
                .isEqualTo("needs_approval");
        assertThat(effects()).isZero();
        assertThat(approve().at("/receipts/0/entry/invitees/0")).isEqualTo("wen@example.com");

        assertThat(Stream.of("undo", "reschedule review to Saturday")
                        .map(text -> say(text).at("/status")))
                .containsOnly("needs_approval");
    }

    @Test
    void anEditMadeElsewhereMeanwhileStands() throws IOException {
        server.put("yoga.ics", YOGA);
        assertThat(tool(served.token("host", "agenda.read", "agenda.write"), "agenda.remove", "'id':'yoga','all':true")
                        .at("/status"))
                .isEqualTo("needs_approval");
        server.put("yoga.ics", YOGA.replace("towel", "block"));

        assertThat(approve().at("/error/code")).isEqualTo("entry_changed");
        assertThat(server.ics()).contains("block");
    }

    @Test
    void theServerRefusesAWriteOverAStaleETag() throws IOException {
        var client = new CalDav(URI.create(server.url()), Radicale.USER, Radicale.PASSWORD);
        URI url = client.calendars().get(0).url().resolve("yoga.ics");
        client.replace(url, null, YOGA);
        CalDav.Resource stale = client.get(url).orElseThrow();
        server.put("yoga.ics", YOGA.replace("towel", "block"));

        assertThatThrownBy(() -> client.replace(url, stale, YOGA)).hasMessage("HTTP 412");
        assertThatThrownBy(() -> client.replace(url, null, YOGA)).hasMessage("HTTP 412");
    }

    @Test
    void withTheServerAwayAWriteWaitsAndTheBriefingSaysSo() throws IOException {
        say("event: dentist tomorrow at 3");
        served.runJobs();
        server.close();
        try {
            assertThat(say("task: pay rent tomorrow").at("/status")).isEqualTo("pending");
            assertThat(say("briefing").at("/text")).contains("cannot be reached");
        } finally {
            server.restart();
        }
        served.clock.advance(Duration.ofHours(1));
        served.steward.gate().recover();
        served.pass(Duration.ofHours(20));

        assertThat(served.delivered())
                .extracting(item -> item.at("/outcome/text").asText())
                .contains("dentist, 15:00–16:00\n☐ pay rent");
    }
}
