/** The owner's configuration: settings from a file or the environment, and preferences in the database. */
@NullMarked
package dev.steward.kit.settings;

import org.jspecify.annotations.NullMarked;
