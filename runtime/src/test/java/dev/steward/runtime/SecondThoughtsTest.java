package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What people say after an entry or a question, and all that the ledger then holds. It is Wednesday 6 January 2027. */
class SecondThoughtsTest {
    @AutoClose
    private Served served;

    @BeforeEach
    void open(@TempDir Path folder) {
        served = new Served(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lunch 45; should be 54                                   | lunch 54.00
            lunch 45; the amount should be 56                        | lunch 56.00
            lunch 45; *61; yes                                       | lunch 61.00
            lunch 45; it came to 72 in the end; yes                  | lunch 72.00
            shoes 600; actually the shoes were 560                   | shoes 560.00
            sushi 200; my card shows 203.5 for the sushi; yes        | sushi 203.50
            got paid 15000; the salary was 15500; yes                | got paid 15500.00
            taxi 31; it was Didi not taxi; yes                       | Didi 31.00
            lunch 45; make lunch 52; yes                    | lunch 52.00
            parking 15; no wait, parking 25; yes            | parking 25.00
            parking 15; sorry, pizza 60                     | parking 15.00, pizza 60.00
            咖啡22; 咖啡改25; 是                                  | 咖啡 25.00
            早餐12; 早餐15才对; 是                                 | 早餐 15.00
            Tom paid back 300; actually he paid back 350; yes | Tom 350.00
            dinner 800, Tom owes me half                    | dinner 800.00
            酒店500，又扣了50元; 500                               | 酒店 500.00
            top up family fund 2000; I paid the family fund back 100 | top-up 2000.00, top-up 100.00
            Dec 12 taxi 20; taxi 31; delete the taxi from December | taxi 31.00
            12月3号奶茶15; 奶茶16; 把12月的奶茶改成17                    | 奶茶 17.00, 奶茶 16.00
            pizza 80; laptop 25000; sorry, 2500             | pizza 80.00
            午饭30; 给小王转了200; 不对，是300                         | 午饭 30.00
            beer 20 x 3; only two actually                  | beer 60.00
            tea 12; not tea, coffee 15; yes                 | coffee 15.00
            晚饭80; 改成85，微信付的                                 | 晚饭 85.00
            午饭30; 再加5块; 是                                      | 午饭 35.00
            面包18; 用了优惠券，实付13; 是                           | 面包 13.00
            还信用卡500; 说错了，是花呗                              | 还花呗 500.00
            奶茶18; 改回去                                           | 奶茶 18.00
            lunch 45; taxi 30; never mind; yes                       | lunch 45.00
            水果20; 午饭30; 水果不要了; 是                           | 午饭 30.00
            top up family fund 2000; lunch 45; the family fund actually has 1800 | top-up 2000.00, lunch 45.00, reconciliation 200.00
            家庭基金充值1000; 从家庭基金拿了500                      | 充值 1000.00, 取出 500.00
            """)
    void aSecondThoughtChangesOnlyWhatItMeans(String messages, String entries) {
        served.talk(messages.split("; "));

        assertThat(entries()).containsExactlyInAnyOrder(entries.split(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            taxi 30, book 59; delete the first one                   | book 59.00
            奶茶11，咖啡22; 第二个改成25                             | 奶茶 11.00, 咖啡 25.00
            taxi 30; book 59; list expenses; delete the first one    | taxi 30.00
            lunch 45; taxi 30, book 59; delete those                 | lunch 45.00
            奶茶11，咖啡22; 删掉第一条和第二条                       | 奶茶 11.00, 咖啡 22.00
            奶茶11，咖啡22; 删掉第三条                               | 奶茶 11.00, 咖啡 22.00
            taxi 30, book 59; lunch 45; delete the first one         | taxi 30.00, book 59.00, lunch 45.00
            taxi 30, book 59; delete all but the first one           | taxi 30.00, book 59.00
            奶茶11，咖啡22; 删除倒数第一个                                       | 奶茶 11.00, 咖啡 22.00
            奶茶11，咖啡22; 第一天是300                                       | 奶茶 11.00, 咖啡 22.00
            taxi 30, book 59; first aid kit 80                       | taxi 30.00, book 59.00, first aid kit 80.00
            """)
    void aPlaceIsOneOfTheLastReply(String messages, String entries) {
        served.talk(messages.split("; "));

        assertThat(entries()).containsExactlyInAnyOrder(entries.split(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            买菜五十多; 好像是55; 就算56吧                           | 买菜 56.00
            理发五十多; 不是55，是58                                 | 理发 58.00
            停车费; 20块钱吧                                         | 停车费 20.00
            lunch; qwerty; 45                                        | lunch 45.00
            taxi 30; lunch; qwerty; undo                             | taxi 30.00
            taxi 30; books; is a bus ticket 2?; 3                    | taxi 30.00
            lunch; taxi 30; 45                                       | taxi 30.00
            taxi 30; book 59; delete both; qwerty; yes               | taxi 30.00, book 59.00
            打车20; 打车20; 不是重复的，记上                         | 打车 20.00, 打车 20.00
            """)
    void aQuestionOutlastsAFailedAnswer(String messages, String entries) {
        served.talk(messages.split("; "));

        assertThat(entries()).containsExactlyInAnyOrder(entries.split(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            taxi 30, book 59; all of those were yesterday; how much yesterday         | ¥89.00 in 2 entries
            午饭21，打车31，都是微信付的; 微信花了多少                                | ¥52.00
            lunch 45; put it under transport                                          | Transport
            lunch 45; paid with WeChat                                                | lunch, ¥45.00, Dining, 6 January, WeChat
            lunch 45; change that to 54; undo                                         | Changed back to lunch, ¥45.00
            Zorbo 88; it's a toy for my kid                                           | Shopping
            小王转我120; 饭钱                                                         | 报销或代付收回
            gave mom 1000; that was a loan, not a gift                                | (transfer)
            toothpaste 50; headphones 500; they refunded me 50                        | Which purchase
            shoes 499; they only refunded 450                                       | Which purchase
            酒店620; 酒店退了押金100                                                        | 对应哪一笔
            top up family fund 2000; it was cash                                    | holds ¥2,000.00
            moved 5 to savings; lent Tom 6; how much did I move to savings; list transfers | 2 entries
            book 60; dinner about 100; actually it was yesterday                    | not recorded yet
            信用卡还了2000，利息35                                                          | 属于哪一种
            jeans 200, returned them same day                                       | What kind
            top up family fund 2000; 从家庭基金转300到我卡上                                  | ¥1,700.00
            top up family fund 2000; moved 500 from the family fund to my card      | ¥1,500.00
            买菜85，孩子学费2000，都是家里的; 家庭花了多少                                             | ¥2,085.00
            moved 1000 back from savings                                            | from savings
            小陈 500                                                                  | 属于哪一种
            午饭30; 28                                                                | 这 28 是什么
            Jan 2 coat 300 family; top up family fund 1000; coat refund 300           | holds ¥1,000.00
            moved 500 to savings; took 100 out of savings; how much did I put into savings | ¥500.00 in 1 entry
            还信用卡3500; 借给小王20; 这个月还了多少信用卡                            | ¥3,500.00，共 1 笔
            打车20; 午饭30; 这个月打了几次车                                          | ¥20.00，共 1 笔
            lunch 45; taxi 30; how much on everything but lunch                       | ¥30.00 in 1 entry
            how much in the first week of December                                    | cannot tell which days
            """)
    void isAnswered(String messages, String reply) {
        assertThat(served.talk(messages.split("; "))).contains(reply);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            酒店18000，实际扣了880人民币                     | ¥880.00（JPY 18,000
            hotel 18000, my card was charged 880             | ¥880.00 (JPY 18,000
            the rate was actually 0.05; yes                  | ¥60.00 (JPY 1,200 at 0.05)
            it was 60 yuan                                   | ¥60.00 (JPY 1,200 at 0.05)
            the rate should be 0.05; yes                     | ¥60.00 (JPY 1,200 at 0.05)
            withdrew 20000 yen from the ATM                  | ¥960.00
            药妆退税500                                      | 哪种货币
            旅行明细; 寿司2000                               | ¥96.00
            Jan 2 lunch 45; average per day on the trip      | ¥57.60 a day
            Jan 2 lunch 45; 不算旅行这个月花了多少           | ¥45.00
            """)
    void onATrip(String messages, String reply) {
        assertThat(served.talk("I'm in Tokyo from Monday until Friday", "yen", "ramen 1200 yen, rate 0.048"))
                .contains("trip Tokyo");

        assertThat(served.talk(messages.split("; "))).contains(reply);
    }

    private List<String> entries() {
        return served.column("select name || ' ' || amount from finance.entry");
    }
}
