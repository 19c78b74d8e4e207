package dev.multitap.resume;

import dev.multitap.files.Rotation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * What the file system says of a file at one moment.
 *
 * @param path absolute
 * @param inode the file's number on its device, which stays the same when it is renamed
 * @param created tells it from an earlier file with that number. Where Java does not know the time
 *     of creation, it gives that of the last change. Times are in nanoseconds since the epoch
 */
record FileFacts(String path, String inode, long created, long modified, long size) {
  /** Empty unless there is a regular file at that path. */
  static Optional<FileFacts> of(Path path) throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      String absolute = path.toAbsolutePath().normalize().toString();
      return Optional.of(
              new FileFacts(
                  absolute,
                  Objects.toString(file.fileKey(), absolute),
                  file.creationTime().to(TimeUnit.NANOSECONDS),
                  file.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                  file.size()))
          .filter(any -> file.isRegularFile());
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /**
   * Stand-in facts for a bookmark of version 2, which holds only its file's name. The time at which
   * it was stored serves as the time of the last change.
   */
  static FileFacts unknown(Path path, Instant storedAt) {
    long nanos = FileTime.from(storedAt).to(TimeUnit.NANOSECONDS);
    return new FileFacts(path.toAbsolutePath().normalize().toString(), "", 0, nanos, 0);
  }

  boolean isUnknown() {
    return inode.isEmpty();
  }

  Path toPath() {
    return Path.of(path);
  }

  Rotation.Name name() {
    return Rotation.Name.of(toPath());
  }

  Instant modifiedAt() {
    return Instant.EPOCH.plusNanos(modified);
  }

  /**
   * Whether both have the same time of last change. If these facts are {@link #unknown}, any time
   * up to the storing of the bookmark matches.
   */
  boolean hasTimeOf(FileFacts other) {
    return isUnknown() ? other.modified <= modified : other.modified == modified;
  }

  boolean isSameFileAs(FileFacts other) {
    return inode.equals(other.inode) && created == other.created;
  }

  /** Whether both are the same file with the same contents, under whatever names. */
  boolean isUnchangedSince(FileFacts before) {
    return isSameFileAs(before) && modified == before.modified && size == before.size;
  }
}
