package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Messages whose meaning depends on the ledger, or on the message before. It is Wednesday 6 January 2027. */
class LedgerTalkTest {
    @AutoClose
    private Served served;

    @BeforeEach
    void open(@TempDir Path folder) {
        served = new Served(folder);
        served.talk(
                "Nov 10 taxi 30",
                "Dec 1 rent 1500",
                "12月3号 打车45",
                "Dec 12 jacket 800",
                "Dec 13 groceries 440 family",
                "Dec 20 taxi 55",
                "Dec 24 coffee 30",
                "Monday lunch 48",
                "昨天加油300",
                "headphones 600",
                "dinner with Tom 300",
                "dinner with Amy 240",
                "noodles 30");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            did I spend more on taxis in December than November | The difference is +¥70.00
            12月比11月多花了多少                                | 相差 +¥2,840.00
            coffee vs taxi last month                           | ¥130.00 in 3 entries
            how many times did I take a taxi in December        | ¥100.00 in 2 entries
            12月上旬花了多少                                    | ¥1,545.00
            元旦到现在花了多少                                  | ¥1,518.00
            上个月家里花了多少                                  | ¥440.00
            how much on clothes last month                      | ¥800.00
            how much at Zorblax last month                      | no entry has that in its name
            how much did I spend over Christmas                 | cannot tell which days
            how much did I spend on weekends in December        | cannot tell which days
            when did I last buy coffee                          | 24 December 2026
            what did I buy on Monday                            | lunch, ¥48.00
            average daily spending last month                   | ¥92.58 a day
            average monthly spending                            | ¥1,472.67 a month
            taxi refund 10; 1; 平均每次打车多少钱               | 平均每笔 ¥40.00
            借给小张1000; 还信用卡50; how much did I lend in January    | ¥1,000.00 in 1 entry
            how much on taxis in December; and November?        | ¥30.00 in 1 entry
            how much on taxis in December; what about coffee    | December 2026 · named "coffee": ¥30.00
            上个月花了多少; 其中交通呢                          | ¥100.00
            top up family fund 2000; 家庭基金取出300; how much is left in the family fund | holds ¥1,700.00
            Trip Tokyo in JPY until Sunday; extend the trip to Tuesday | Trip Tokyo, 6 January to 12 January
            Trip Tokyo in JPY until Sunday; ramen 1200 yen, charged 60 RMB; how much on food in Tokyo | ¥60.00 in 1 entry
            Trip Tokyo in JPY until Sunday; trip Osaka in JPY; end trip; end trip | no trip under way
            耳机退了; 600                                       | 冲抵
            借给小张1000; 小张还了我400                         | 小张还了我，400 属于哪一种
            zorbo 20; put it under entertainment                | Changed to zorbo, ¥20.00, Entertainment
            taxi refund 10; the one with 55                     | against entry
            noodles 30; yes, it's a second one                  | Recorded noodles
            what was my biggest expense over Christmas          | cannot tell which days
            哪天花得最多                                        | 2027-01-06：¥1,170.00
            how much did I spend on Jan 2 and Jan 5             | cannot tell which days
            how much in the first half of December              | cannot tell which days
            what did I spend the least on last month            | cannot work that out
            did I spend more than 5000 in December?             | ¥2,870.00
            how much last month; without rent                   | ¥1,370.00
            how much has the trip cost                          | no trip under way
            行程延长到周五                                      | 没有进行中的行程
            top up family fund 900; took 200 out of the family fund; how much did I put into the family fund | ¥900.00 in 1 entry
            Trip Tokyo in JPY until Sunday; hotel 20000 yen, card was charged 980 | ¥980.00 (JPY 20,000
            Tom transferred his share, 150                      | Dining, 6 January, against entry
            烧烤AA，三个人每人给了我60                          | 具体是多少钱
            袜子; 昨天买的，25                                  | 袜子，¥25.00，购物，1月5日
            60; bought some flowers                             | How much was flowers?
            sushi 3000 yen; 100 yen is 4.8 yuan                 | ¥144.00
            book 20 USD; that was in yuan                       | book, ¥20.00
            sushi 3000 yen; 1 yuan is 20 yen                    | ¥150.00
            sushi 3000 yen; 20                                  | Is 1 JPY 0.05 CNY?
            sushi 3000 yen; 20; yes                             | ¥150.00
            book 20 USD; 0.125; yes                             | ¥160.00
            jacket refunded; all of it                          | jacket (refund), ¥800.00
            耳机全额退款; 全额                                          | ¥600.00
            taxi refunded; all of it                            | Nothing recorded
            lent Mike 500; Mike paid back 200 of the loan; how much did I lend Mike | Mike owes you ¥300.00
            how much was the dinner with Tom                    | ¥300.00 in 1 entry
            how much last month; and the month before?          | November 2026: ¥30.00
            how much this month; vs November                    | November 2026: ¥30.00. The difference is +¥1,488.00
            比昨天多花了多少                                            | 相差 +¥870.00
            I'm in Tokyo until Sunday; JPY                      | Trip Tokyo, 6 January to 10 January
            Trip Tokyo in JPY until Sunday; ramen 1200 yen, charged 60 RMB; 东京花了多少 | ¥60.00
            Trip Tokyo in JPY until Sunday; rent 3000           | In which currency
            Trip Tokyo in JPY until Sunday; rent 3000; CNY; how much on the trip | ¥0.00
            奶茶 500 泰铢; 一块钱换5泰铢                                  | ¥100.00
            晚饭 30 新币; 1比5.4                                     | ¥162.00
            book 20 USD; about 7.1                              | ¥142.00
            book 20 USD; the book was charged 145 RMB           | ¥145.00 (USD 20.00
            book 20 USD; 7; it came to 145 yuan on my card; yes | ¥145.00 (USD 20.00
            book 20 USD; 7; 汇率改成7.5; 是                          | ¥150.00
            book 20 USD at 7.2                                  | ¥144.00
            港币200 吃饭 汇率0.92                                     | ¥184.00
            一块钱换5泰铢                                             | 没有记录
            lent Sarah 800; Sarah paid back 300; the loan; the loan to Sarah was actually 900 | Which entry?
            还了小赵1000; 还钱，不算支出                                   | （转账）
            top up family fund 2000; 从家庭基金借了500给我弟              | ¥1,500.00
            和小王吃饭240; 小王把饭钱转我了120                               | 冲抵
            how much on taxis in December; on average?          | ¥50.00 an entry
            how much on taxis in December; blah; and November?  | ¥30.00 in 1 entry
            上个月花了多少; 比前一个月多吗                                    | 相差 +¥2,840.00
            did I spend more on taxis or coffee last month      | coffee: ¥30.00
            change the jacket to 750; both of those were cash   | the last 2 entries
            fuel 60 USD at 3.49                                 | What exactly was the amount
            hotel 300 USD, room rate 150                        | In which currency
            how much last week; and the year before?            | Nothing recorded
            lunch 45 on my card                                 | 6 January, card
            bread 12, taxi about 30, bagel 14; taxi was 31      | Recorded bagel
            bought a backpack yesterday; backpack 260           | backpack, ¥260.00, Shopping, 5 January
            买了几个包子; 4个，一个2块5                                    | ¥10.00
            买了盒茶叶; 原价200，实付160                                  | 茶叶，¥160.00
            parking; 2 hours, 16 yuan                           | parking, ¥16.00
            socks; gym 30                                       | Recorded gym
            spent 73; hold on let me check                      | Nothing recorded
            spent 66; it was for a haircut yesterday            | haircut, ¥66.00, Other, 5 January
            zorbo 20; not dining, entertainment                 | zorbo, ¥20.00, Entertainment
            noodles 30; 以后都不用问了                                 | Recorded noodles
            water 3, bought a pen, snacks 19                    | Record water
            tuseday metro 6                                     | 5 January
            26年花了多少                                             | ¥2,900.00
            how much in December; by category                   | Housing: ¥1,500.00
            did I spend more on food this month than last       | December 2026: ¥30.00
            list 5 expenses; more; 下一页                       | taxi，¥30.00
            list all expenses; more                             | no more entries
            100到500之间的有哪些                                | ¥1,280.00，共 4 笔
            list expenses 1-2k                                  | ¥1,500.00 in 1 entry
            search Zorbo                                        | no entry has that in its name
            Trip Taipei in TWD from Dec 8 to Dec 12; Dec 9 hotel 6600; it cost 1450 yuan | ¥1,450.00 (TWD 6,600.00
            shawarma 2.75 KWD; 64                               | ¥64.00 (KWD 2.750
            pho 60000 VND; 500                                  | nowhere near
            我在首尔，待到下周三; KRW                           | 1月6日至1月13日：未注明币种的金额按 KRW
            running shoes 650; shoes for work 420; shoes refund 100; the running ones | Of the ¥650.00 paid on 6 January, ¥550.00 is still spending
            Costco 420, 300 groceries and 120 gifts             | Costco gifts, ¥120.00
            和小王吃火锅320                                     | 和小王吃火锅，
            driver salary 6000                                  | What kind of payment
            how much last month excluding family                | ¥2,430.00
            上个月花了多少; 不算家庭的呢                        | ¥2,430.00
            Trip Spain in CNY from Dec 19 to Dec 25; Dec 21 paella 70; how much last month not counting the Spain trip | ¥2,870.00
            how much on taxis in December; list them; 哪几笔    | ¥100.00，共 2 笔
            delete that; undo                                   | Put back noodles
            milk 95p; 9                                         | (GBP 0.95 at 9)
            monitor 1080p                                       | Nothing recorded
            withdrew 40 cash                                    | to cash
            paid off Amex 600 from alipay                       | from alipay, to Amex
            today is Sunday                                     | did not understand
            不是今天                                            | 没有记录
            cashews 30; tea 12 cash; how much today except cash | ¥1,200.00 in 5 entries
            pho 100 TWD; I paid 0.22                            | ¥22.00 (TWD 100.00 at 0.22)
            """)
    void isAnswered(String messages, String reply) {
        assertThat(served.talk(messages.split("; "))).contains(reply);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            昨天加油记错了，应该是280                     | 加油, ¥280.00
            Monday's lunch was 50; yes                    | lunch, ¥50.00
            December rent was 1600; yes                   | rent, ¥1,600.00
            12月1号的房租改成1600                         | rent, ¥1,600.00
            I meant 32 for the noodles                    | noodles, ¥32.00
            the 45 taxi was actually 48                   | 打车, ¥48.00
            the jacket was on my credit card; yes         | jacket, ¥800.00, Shopping, 12 December 2026, credit card
            change the jacket to 750; that was cash, not card | jacket, ¥750.00, Shopping, 12 December 2026, cash
            change the jacket to 750; change the last one to 33 | noodles, ¥33.00
            change the jacket to 750; undo; 撤销刚才的撤销 | jacket, ¥750.00
            noodles was really 31; yes                    | noodles, ¥31.00
            the jacket ended up being 700; yes            | jacket, ¥700.00
            这笔算家庭的                                  | noodles, ¥30.00, Dining, 6 January, family
            少记了5块                                     | noodles, ¥30.00
            lamp; undo                                    | noodles, ¥30.00
            分类改成零食                                  | noodles, ¥30.00
            少记了5块; 是                                      | noodles, ¥35.00
            it was actually 10 less; yes                  | noodles, ¥20.00
            it was actually 40 less; yes                  | noodles, ¥30.00
            that wasn't today, it was last night          | noodles, ¥30.00, Dining, 5 January
            change noodles to 32 and headphones to 47     | noodles, ¥30.00
            undo the last two                             | noodles, ¥30.00
            delete the last two; undo                     | dinner with Amy, ¥240.00
            刚才那个再加10块; 是                                  | noodles, ¥40.00
            the headphones were 10 more; yes              | headphones, ¥610.00
            the last two were yesterday                   | dinner with Amy, ¥240.00, Dining, 5 January
            把耳机和加油都改成支付宝                                  | 加油, ¥300.00, Transport, 5 January, 支付宝
            change the headphones and the noodles to 50   | headphones, ¥600.00
            耳机其实是昨天的，而且是650                               | headphones, ¥650.00, Shopping, 5 January
            delete both                                   | noodles, ¥30.00
            delete both; everything                       | noodles, ¥30.00
            delete the last two cash entries              | noodles, ¥30.00
            delete yesterday's 5                          | noodles, ¥30.00
            delete the two from yesterday                 | noodles, ¥30.00
            it was actually 40 off                        | noodles, ¥30.00
            把耳机和加油都改成支付宝; 删掉那笔                            | headphones, ¥600.00
            10 of that was for gifts                      | noodles, ¥30.00
            拆成买菜20和礼物10                                   | noodles, ¥30.00
            加油是310; 是                                       | 加油, ¥310.00
            刚才那笔是用支付宝付的                              | noodles, ¥30.00, Dining, 6 January, 支付宝
            I paid for that with my credit card                 | noodles, ¥30.00, Dining, 6 January, credit card
            加油那笔算家庭的; 改到前天                          | 加油, ¥300.00, Transport, 4 January, family
            说错了，是地铁4块; 是                               | 地铁, ¥4.00
            不是耳机是音箱; 是                                  | 音箱, ¥600.00
            不是今天，是周一; 算家庭的; 用的支付宝              | noodles, ¥30.00, Dining, 4 January, family, 支付宝
            昨天那笔用的支付宝; use yen; that's not mine; not family, personal | noodles, ¥30.00, Dining, 6 January
            """)
    void aCorrectionAddsNoEntry(String messages, String entry) {
        served.talk(messages.split("; "));

        assertThat(served.entries()).hasSize(13);
        assertThat(served.talk("list all time expenses")).contains(entry);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            delete the last two                  | noodles 30.00, dinner with Amy 240.00
            delete both; yes                     | noodles 30.00, dinner with Amy 240.00
            删掉最后三笔                         | noodles 30.00, dinner with Amy 240.00, dinner with Tom 300.00
            delete the noodles and the headphones | noodles 30.00, headphones 600.00
            delete the last 300                  | dinner with Tom 300.00
            记重了，删了吧 | noodles 30.00
            delete the coffee one | coffee 30.00
            """)
    void aRemovalTakesJustWhatItNames(String messages, String removed) {
        List<String> gone = new ArrayList<>(served.entries());

        served.talk(messages.split("; "));

        gone.removeAll(served.entries());
        assertThat(gone).containsExactlyInAnyOrder(removed.split(", "));
    }

    @Test
    void aSpelledPriceSaysWhichEntry() {
        served.talk("午饭一百二", "咖啡20", "删除一百二那笔");

        assertThat(served.entries()).contains("咖啡 20.00").doesNotContain("午饭 120.00");
    }

    @Test
    void aNameIsNotFoundInsideAnotherWord() {
        served.talk("tomato soup dinner 25", "delete dinner with Tom");

        assertThat(served.entries()).contains("tomato soup dinner 25.00").doesNotContain("dinner with Tom 300.00");
    }

    @Test
    void oneEntryWithBothNamesIsNotTwo() {
        served.talk("coffee and cake 50", "coffee 20", "delete coffee and cake");

        assertThat(served.entries()).contains("coffee 20.00").doesNotContain("coffee and cake 50.00");
    }

    @Test
    void aTripWithNoCurrencyStillAsksForOneAbroad() {
        served.talk("trip Kobe until Sunday");

        Map<String, String> abroad = Map.of("text", "ramen 1200", "sent_at", "2027-01-06T13:30:00+09:00");

        assertThat(served.say(served.token("phone", "finance.write"), abroad).at("/status"))
                .isEqualTo("question");
    }

    @Test
    void anAnswerWithASecondThoughtChangesNoEarlierEntry() {
        served.talk("about 70 for wine", "68 actually", "水果大概40", "不对，是38");

        assertThat(served.entries()).contains("wine 68.00", "水果 38.00", "noodles 30.00");
    }

    @Test
    void aRepaymentGoesToTheDinnerWithThatPerson() {
        served.talk("Tom paid me back 150 for dinner");

        assertThat(served.column("select p.name from finance.entry r join finance.entry p on p.id = r.offsets"))
                .containsExactly("dinner with Tom");
    }

    @Test
    void aRepaymentGoesToNoMealOfLongAgoOrOfOthers() {
        served.talk("Dec 7 lunch with Bob 480", "Bob gave me 60 for the pizza");

        assertThat(served.talk("brunch with Tom 90", "Lily paid me back 40 for brunch"))
                .contains("Which purchase");
        assertThat(served.column("select name from finance.entry where kind = 'reimbursement' and offsets is null"))
                .containsExactly("Bob for the pizza");
    }

    @ParameterizedTest
    @CsvSource({"undo the refund", "把退款撤销", "delete the jacket refund"})
    void aKindOfEntryIsNotJustTheLastOne(String removal) {
        served.talk("jacket refund 100", "book 45", removal);

        assertThat(served.entries()).contains("book 45.00", "jacket 800.00").doesNotContain("jacket 100.00");
    }

    @Test
    void anOptionIsPickedByItsPlace() {
        served.talk("taxi refund 10", "第二个");

        assertThat(served.column("select p.name from finance.entry r join finance.entry p on p.id = r.offsets"))
                .containsExactly("打车");
    }

    @Test
    void theLargestMonthComesFirst() {
        assertThat(served.talk("which month did I spend the most"))
                .containsSubsequence("2026-12", "2027-01", "2026-11");
    }

    @Test
    void endingASideTripNamesTheOneThatGoesOn() {
        served.talk("Trip Tokyo in JPY until Sunday");
        served.clock.advance(Duration.ofDays(1));

        assertThat(served.talk("trip Seoul in KRW", "I'm back home")).contains("trip Tokyo goes on");
    }

    @Test
    void aFollowUpIsTheOwnersAndOnlyForAWhile() {
        served.talk("how much on taxis in December");
        String token = served.token("host", "finance.read");
        assertThat(served.say(token, Map.of("text", "and November?")).at("/text"))
                .doesNotContain("taxi");

        served.clock.advance(Duration.ofHours(1));
        assertThat(served.talk("and November?")).doesNotContain("taxi");
    }
}
