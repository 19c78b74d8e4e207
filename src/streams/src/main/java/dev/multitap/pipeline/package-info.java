/**
 * What happens to one record, the topology that does it, and the settings.
 *
 * <p>Applications use {@link dev.multitap.pipeline.MultitapTopology}, {@link
 * dev.multitap.pipeline.Settings} and {@link dev.multitap.pipeline.HeaderNames}. Any other public
 * type here is internal.
 */
@NullMarked
package dev.multitap.pipeline;

import org.jspecify.annotations.NullMarked;
