/** The one folder that holds an installation, and the resources that a server claims at start. */
@NullMarked
package dev.steward.runtime.home;

import org.jspecify.annotations.NullMarked;
