/** Which tables and columns of a base hold the ledger, and how a row reads as an entry. */
@NullMarked
package dev.steward.finance.feishu.sheet;

import org.jspecify.annotations.NullMarked;
