asyncapi: 3.0.0
info:
  title: Multitap
  version: 1.1.0
  description: Each input record yields exactly one record, a text or a dead letter. Read both with isolation.level=read_committed.
  license:
    name: Apache-2.0
defaultContentType: text/plain

servers:
  local:
    host: localhost:9092
    protocol: kafka

channels:
  input:
    address: multitap-input
    messages:
      keys:
        payload:
          type: [string, "null"]
          description: One or more lines of key sequences in UTF-8, such as 44 444. With multitap.format=json, a JSON object or string that holds them.
        examples:
          - name: bareKeys
            payload: 44 444
          - name: jsonEvent
            payload: '{"id":7,"dialect":"zjw","keys":"44 444"}'
        headers:
          type: object
          properties:
            dialect:
              type: string
              description: A dialect's name or alias. Of several such headers the last counts.
  output:
    address: multitap-output
    messages:
      text:
        payload:
          type: [string, "null"]
          description: The text in UTF-8, with no final newline. A JSON object comes out with the text added. A tombstone stays null.
        examples:
          - name: bareText
            payload: HI
          - name: jsonEvent
            payload: '{"id":7,"dialect":"zjw","keys":"44 444","text":"HI"}'
        headers:
          type: object
          required: [multitap.source]
          properties:
            dialect:
              type: string
              description: The main name of the dialect that read it. Only a tombstone can lack it.
            multitap.source:
              $ref: "#/components/schemas/source"
            multitap.timestamp:
              $ref: "#/components/schemas/timestamp"
            multitap.confidence:
              type: string
              description: From 0 to 1, where the text or its dialect was inferred.
  deadLetters:
    address: multitap-dlq
    messages:
      deadLetter:
        contentType: application/octet-stream
        payload:
          description: The input's bytes.
        headers:
          type: object
          required: [multitap.source, multitap.timestamp, multitap.error.code, multitap.error.message, multitap.error.line, multitap.error.column, multitap.attempts]
          properties:
            multitap.source:
              $ref: "#/components/schemas/source"
            multitap.timestamp:
              $ref: "#/components/schemas/timestamp"
            multitap.error.code:
              type: string
              enum:
                - EMPTY_MESSAGE
                - NOT_UTF8
                - TOO_LARGE
                - MISSING_DIALECT
                - UNKNOWN_DIALECT
                - BAD_CHARACTER
                - UNMAPPED_KEY
                - TOO_MANY_PRESSES
                - MIXED_KEYS
                - MIXED_SEPARATORS
                - COUNT_MISMATCH
                - BAD_SYNTAX
                - AMBIGUOUS_DIALECT
                - BAD_ENVELOPE
            multitap.error.message:
              type: string
              description: The cause and the remedy, for people.
            multitap.error.line:
              type: string
              description: The line of the fault, from 1.
            multitap.error.column:
              type: string
              description: Its column in code points, from 1.
            multitap.attempts:
              type: string
              description: How often the record has failed, from 1.
            multitap.truncated:
              type: string
              const: "true"
              description: The record was cut down to fit. Its source says where the whole lies.

operations:
  readKeys:
    action: receive
    channel:
      $ref: "#/channels/input"
  writeText:
    action: send
    channel:
      $ref: "#/channels/output"
  writeDeadLetter:
    action: send
    channel:
      $ref: "#/channels/deadLetters"

components:
  schemas:
    source:
      type: string
      description: Where the input lies, as topic/partition/offset.
    timestamp:
      type: string
      description: The input's timestamp in epoch milliseconds, on a record that was given another.
