package dev.multitap.registry;

import java.util.UUID;

/**
 * How a value names its schema.
 *
 * @param high the first half of a GUID, and otherwise 0
 */
public record SchemaId(Kind kind, long high, long low) {
  /** A registry gives a schema an id of each kind that it knows. */
  public enum Kind {
    /** Confluent's id, which Apicurio calls the content id. */
    NUMBER,
    GUID,
    /** Apicurio's id of one version of one subject. */
    GLOBAL
  }

  static SchemaId number(long id) {
    return new SchemaId(Kind.NUMBER, 0, id);
  }

  @Override
  public String toString() {
    return kind == Kind.GUID ? new UUID(high, low).toString() : Long.toString(low);
  }
}
