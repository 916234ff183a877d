/** Events, tasks and reminders on a CalDAV server. */
@NullMarked
package dev.steward.life.agenda;

import org.jspecify.annotations.NullMarked;
