package dev.multitap.resume;

import static java.util.Objects.requireNonNull;

import dev.multitap.files.Feed;
import dev.multitap.files.LogFile;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Row;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some files that no earlier load has sent, for {@code send --once} and {@code
 * --follow}. The caller marks each message that it sends before it asks for the next row.
 */
public final class Load implements Feed<Row>, Closeable {
  /**
   * A file that is being copied or packed looks damaged for a while. So {@code --follow} retries,
   * and fails only when the same fault has lasted this long.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final ReadSettings settings;
  private final Bookmarks bookmarks;
  private final @Nullable String key;
  private final InstantSource clock;
  private final List<LogFile> files;
  private final @Nullable Watch watch;
  private volatile @Nullable Pass pass;
  private String lastFault = "";
  private Instant faultySince = Instant.MIN;

  /** A load that reads these files in their order, and ends. */
  public static Load once(
      ReadSettings settings,
      Bookmarks bookmarks,
      @Nullable String key,
      InstantSource clock,
      List<LogFile> files) {
    return new Load(settings, bookmarks, key, clock, files, null);
  }

  /** A load that never ends. It gives a {@link Row.Pause} whenever the caller should wait. */
  public static Load following(
      ReadSettings settings, Bookmarks bookmarks, @Nullable String key, Watch watch) {
    return new Load(settings, bookmarks, key, watch.clock, List.of(), watch);
  }

  private Load(
      ReadSettings settings,
      Bookmarks bookmarks,
      @Nullable String key,
      InstantSource clock,
      List<LogFile> files,
      @Nullable Watch watch) {
    this.settings = settings;
    this.bookmarks = bookmarks;
    this.key = key;
    this.clock = clock;
    this.files = files;
    this.watch = watch;
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (watch == null) {
      return pass().next();
    }
    try {
      Row row;
      while ((row = pass().next()) == null) {
        pass().retireFinished();
        close();
      }
      // A pause shows that all files could be read, so the next fault gets its own ten seconds.
      lastFault = row instanceof Row.Pause ? "" : lastFault;
      return row;
    } catch (IOException e) {
      close();
      String fault = e.getMessage() + watch.stateOfRotated();
      faultySince =
          fault.equals(lastFault) && !(e instanceof Snapshot.Changed)
              ? faultySince
              : clock.instant();
      lastFault = fault;
      if (clock.instant().isAfter(faultySince.plus(PATIENCE))) {
        throw e;
      }
      return watch.pause(true).rows().get(0);
    }
  }

  public void markSent(Row.Message message) {
    requireNonNull(pass).markSent(message.place());
  }

  /**
   * The bookmarks that have changed since the last call. They cover just what is marked as sent.
   */
  public List<Bookmark> takeBookmarks() {
    if (pass != null) {
      pass.checkpoint();
    }
    return bookmarks.takeChanged();
  }

  /** How many messages the current pass has skipped as already sent. Any thread may ask. */
  public long sentBefore() {
    Pass current = pass;
    return current == null ? 0 : current.sentBefore();
  }

  /** The files whose ends have to wait for a later load. */
  public List<String> unfinished() {
    return List.copyOf(requireNonNull(pass).unfinished());
  }

  public long bytesDone() {
    return pass == null ? 0 : pass.bytesDone();
  }

  @Override
  public void close() throws IOException {
    Pass closing = pass;
    pass = watch == null ? pass : null;
    IOUtils.close(closing);
  }

  private Pass pass() throws IOException {
    if (pass == null) {
      OpenLogs logs = new OpenLogs(settings, bookmarks, key, clock, watch);
      logs.add(watch == null ? files : watch.startPass());
      pass = new Pass(settings, logs, bookmarks, watch);
    }
    return pass;
  }
}
