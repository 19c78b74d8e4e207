/**
 * Internal: bounded work on topics, which is to send, read, replay, redrive, discard and report.
 */
@NullMarked
package dev.multitap.topics;

import org.jspecify.annotations.NullMarked;
