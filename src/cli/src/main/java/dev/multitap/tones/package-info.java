/**
 * The tones of a phone's keys (DTMF). A {@code Receiver} turns samples into presses, {@code
 * Channels} does so for several channels, and {@code Dtmf} goes the other way. Nothing here knows a
 * file format or a dialect.
 */
@NullMarked
package dev.multitap.tones;

import org.jspecify.annotations.NullMarked;
