/** Feishu and Lark Bitable, through the official SDK's transport. */
@NullMarked
package dev.steward.connectors.feishu;

import org.jspecify.annotations.NullMarked;
