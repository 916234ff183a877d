/** Connecting a base, checking it, and moving entries into it. */
@NullMarked
package dev.steward.finance.feishu.connect;

import org.jspecify.annotations.NullMarked;
