/** Internal: reaching Kafka, which means its clients, its topics and their rules, and offsets. */
@NullMarked
package dev.multitap.cluster;

import org.jspecify.annotations.NullMarked;
