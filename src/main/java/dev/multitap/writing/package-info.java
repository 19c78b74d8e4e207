/**
 * Internal: how people write blanks and times. Keypads, logs and records must agree on both, and
 * anything public in {@code keypad} would be a promise to users.
 */
@NullMarked
package dev.multitap.writing;

import org.jspecify.annotations.NullMarked;
