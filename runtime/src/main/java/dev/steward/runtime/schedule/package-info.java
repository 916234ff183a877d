/** Runs the domains' jobs, and the owner's own schedules. */
@NullMarked
package dev.steward.runtime.schedule;

import org.jspecify.annotations.NullMarked;
