/** Internal: a real Kafka broker inside this process. */
@NullMarked
package dev.multitap.broker;

import org.jspecify.annotations.NullMarked;
