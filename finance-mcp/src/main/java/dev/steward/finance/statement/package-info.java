/** Imports statements: each row is matched against the ledger, and what is new becomes an entry. */
@NullMarked
package dev.steward.finance.statement;

import org.jspecify.annotations.NullMarked;
