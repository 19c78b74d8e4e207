/**
 * Internal: how people write blanks and times, and how we quote them. Keypads, logs and records
 * must agree on these, and anything public in {@code keypad} would be a promise to users.
 */
@NullMarked
package dev.multitap.text;

import org.jspecify.annotations.NullMarked;
