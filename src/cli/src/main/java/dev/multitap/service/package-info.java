/** Internal: the running process, with the life of Kafka Streams, its watchers and its probes. */
@NullMarked
package dev.multitap.service;

import org.jspecify.annotations.NullMarked;
