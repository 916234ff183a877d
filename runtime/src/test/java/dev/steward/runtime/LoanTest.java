package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who owes what, as the names of transfers tell it. It is Wednesday 6 January 2027. */
class LoanTest {
    @AutoClose
    private Served served;

    @BeforeEach
    void open(@TempDir Path folder) {
        served = new Served(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lent Tom 500                                                  | Tom owes you ¥500.00
            lent Tom 500; Tom returned 200; 2; how much does tom owe me   | Tom owes you ¥300.00
            lent Tom 500; Tom repaid the loan 500                         | You and Tom are even
            lent Tom 500; Tom repaid the loan 500; who owes me money      | No loan is open
            lent Tom 500; Tom paid it all back; all of it; 2              | You and Tom are even
            lent Tom 500; lent him another 100; 1                         | Tom owes you ¥600.00
            lent Tom 500; lent Tom 20; undo                               | Tom owes you ¥500.00
            Sarah borrowed 50 from me                                     | Sarah owes you ¥50.00
            loan from mum 400; paid mom back 100; 2                       | You owe mom ¥300.00
            borrowed 1000 from Amy; returned 100 to Amy; 2                | You owe Amy ¥900.00
            sent Tom 50; 2; how much does Tom owe me                      | no loan with Tom
            跟妈妈借了3000; 还妈妈1000; 2                                 | 你还欠妈妈 ¥2,000.00
            向表哥借款3000                                                | 你还欠表哥 ¥3,000.00
            老赵找我借了2000; 收到老赵还款500; 谁还欠我钱                 | 老赵还欠你 ¥1,500.00
            借给同事小刘1000; 小刘微信转我400; 2                          | 小刘还欠你 ¥600.00
            借给小李500; 借给小李的200还回来了                                     | 小李还欠你 ¥300.00
            借给小李500; 收回借给小李的100                                       | 小李还欠你 ¥400.00
            借给王小明500; 借给王小红300                                        | 王小红还欠你 ¥300.00
            lent Tom 500; got 100 back from Tom; 2                    | Tom owes you ¥400.00
            lent Tom 500; sent Tom 70; 2                              | Tom owes you ¥500.00
            lent Sam 20; lent Sam's brother 50                        | Sam's brother owes you ¥50.00
            借了小王500; 1                                                | 小王还欠你 ¥500.00
            借了小王500; 2                                                | 你还欠小王 ¥500.00
            小王借了我500                                                 | 看不出是你借给小王
            小王借了我500; 改名为借给小王                                 | 小王还欠你 ¥500.00
            借给小王300; 不是小王，是小赵; 是                             | 小赵还欠你 ¥300.00
            trip Tokyo in JPY until Sunday; lent Ken 5000                 | In which currency
            """)
    void aBalanceFollowsEachDealing(String messages, String reply) {
        assertThat(served.talk(messages.split("; "))).contains(reply);
    }

    @Test
    void aSettledLoanLeavesARepaymentToItsBill() {
        served.talk("lent Tom 500", "Tom repaid the loan 500", "Tom paid me back 60");

        assertThat(served.column("select kind from finance.entry where amount = 60"))
                .containsExactly("reimbursement");
    }

    @Test
    void aTokenThatOnlyLogsLearnsOfNoDebt() {
        served.talk("lent Tom 500");

        String receipt = served.say(served.token("shortcut", "finance.log"), Map.of("text", "lent Tom 20"))
                .at("/text");

        assertThat(receipt).contains("Recorded").doesNotContain("520", "owes");
    }
}
