/** The subcommands. Results go to standard output, and progress to standard error. */
@NullMarked
package dev.steward.ops.command;

import org.jspecify.annotations.NullMarked;
