/** The few requests of CalDAV (RFC 4791) that an agenda needs. */
@NullMarked
package dev.steward.connectors.caldav;

import org.jspecify.annotations.NullMarked;
