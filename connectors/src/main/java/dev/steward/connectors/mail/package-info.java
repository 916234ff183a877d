/** A mailbox, read by IMAP. */
@NullMarked
package dev.steward.connectors.mail;

import org.jspecify.annotations.NullMarked;
