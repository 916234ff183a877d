/** Sign-in for MCP hosts: OAuth 2.1, with the consent given on a device and not in the browser. */
@NullMarked
package dev.steward.runtime.oauth;

import org.jspecify.annotations.NullMarked;
