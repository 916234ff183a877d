/** The ledger that its owner keeps in Feishu Bitable, and goes on editing by hand. {@link dev.steward.finance.feishu.FeishuLedger} is the way in. */
@NullMarked
package dev.steward.finance.feishu;

import org.jspecify.annotations.NullMarked;
