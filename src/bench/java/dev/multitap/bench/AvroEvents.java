package dev.multitap.bench;

import dev.multitap.testing.Avro;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.io.function.Uncheck;

/** Events in Avro. */
final class AvroEvents {
  private static final String FIELDS =
      "{'type':'record','name':'Sms','fields':[{'name':'id','type':'long'},"
          + "{'name':'dialect','type':'string'},{'name':'keys','type':'string'}";

  static final Schema INPUT = Avro.parse(FIELDS + "]}");
  static final Schema OUTPUT =
      Avro.parse(FIELDS + ",{'name':'text','type':['null','string'],'default':null}]}");
  static final int OUTPUT_ID = 2;

  private AvroEvents() {}

  static byte[] input(long id, String keys) {
    return write(1, Avro.record(INPUT, id, "zjw", keys));
  }

  static byte[] output(long id, String keys, String text) {
    return write(OUTPUT_ID, Avro.record(OUTPUT, id, "zjw", keys, text));
  }

  private static byte[] write(int schemaId, GenericRecord event) {
    return Uncheck.get(() -> Avro.write(schemaId, event.getSchema(), event));
  }
}
