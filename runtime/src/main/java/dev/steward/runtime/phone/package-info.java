/** What only the web app needs of the server: its files, and notifications. */
@NullMarked
package dev.steward.runtime.phone;

import org.jspecify.annotations.NullMarked;
