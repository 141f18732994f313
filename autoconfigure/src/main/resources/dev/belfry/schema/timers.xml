<?xml version="1.0" encoding="UTF-8"?>
<databaseChangeLog xmlns="http://www.liquibase.org/xml/ns/dbchangelog" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://www.liquibase.org/xml/ns/dbchangelog http://www.liquibase.org/xml/ns/dbchangelog/dbchangelog-4.20.xsd">

  <changeSet id="timer" author="belfry">
    <preConditions onFail="MARK_RAN" onSqlOutput="IGNORE">
      <not><tableExists schemaName="${belfry.changelog.schema}" tableName="${belfry.changelog.prefix}timer"/></not>
    </preConditions>
    <sql>
      CREATE TABLE ${belfry.changelog.table}timer (
        handler ${belfry.type.varchar}(100)${belfry.type.exact} NOT NULL,
        timer_key ${belfry.type.varchar}(255)${belfry.type.exact} NOT NULL,
        instance_id ${belfry.type.bigint} NOT NULL,
        pause_epoch ${belfry.type.bigint},
        state ${belfry.type.varchar}(16)${belfry.type.exact} NOT NULL,
        paused SMALLINT DEFAULT 0 NOT NULL,
        occurrence ${belfry.type.bigint} DEFAULT 1 NOT NULL,
        scheduled_at ${belfry.type.bigint} NOT NULL,
        due_at ${belfry.type.bigint} NOT NULL,
        resume_at ${belfry.type.bigint},
        attempts INT DEFAULT 0 NOT NULL,
        losses INT DEFAULT 0 NOT NULL,
        claim_factor INT DEFAULT 1 NOT NULL,
        last_error ${belfry.type.varchar}(2000),
        claimed_by ${belfry.type.varchar}(32)${belfry.type.exact},
        claim_token ${belfry.type.bigint},
        claim_deadline ${belfry.type.bigint},
        claim_term ${belfry.type.bigint},
        claim_started SMALLINT DEFAULT 0 NOT NULL,
        caller_stamp ${belfry.type.bigint},
        schedule ${belfry.type.varchar}(2000),
        missed_action ${belfry.type.varchar}(16),
        owner_name ${belfry.type.varchar}(255)${belfry.type.exact},
        role_name ${belfry.type.varchar}(100)${belfry.type.exact},
        declaration ${belfry.type.varchar}(64),
        content_size INT DEFAULT 0 NOT NULL,
        payload ${belfry.type.text},
        headers ${belfry.type.text},
        PRIMARY KEY (handler, timer_key)
      )${belfry.type.options}
    </sql>
  </changeSet>

  <!-- Serves polls, the search for lost claims, and counts by state. -->
  <changeSet id="timer-due" author="belfry">
    <preConditions onFail="MARK_RAN" onSqlOutput="IGNORE">
      <not><indexExists schemaName="${belfry.changelog.schema}" tableName="${belfry.changelog.prefix}timer" indexName="${belfry.changelog.prefix}timer_due"/></not>
    </preConditions>
    <sql>CREATE INDEX ${belfry.changelog.prefix}timer_due ON ${belfry.changelog.table}timer (state, handler, due_at)</sql>
  </changeSet>

  <!-- Every run leaves dead rows at the head of the range that polls read. By default vacuum would wait for a fifth of the table. -->
  <changeSet id="timer-vacuum" author="belfry" dbms="postgresql">
    <sql>ALTER TABLE ${belfry.changelog.table}timer SET (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000)</sql>
  </changeSet>

  <changeSet id="timer-change" author="belfry">
    <preConditions onFail="MARK_RAN" onSqlOutput="IGNORE">
      <not><tableExists schemaName="${belfry.changelog.schema}" tableName="${belfry.changelog.prefix}timer_change"/></not>
    </preConditions>
    <sql>
      CREATE TABLE ${belfry.changelog.table}timer_change (
        id ${belfry.type.bigint} ${belfry.type.identity} NOT NULL,
        handler ${belfry.type.varchar}(100)${belfry.type.exact} NOT NULL,
        timer_key ${belfry.type.varchar}(255)${belfry.type.exact} NOT NULL,
        instance_id ${belfry.type.bigint} NOT NULL,
        kind ${belfry.type.varchar}(16) NOT NULL,
        requested_at ${belfry.type.bigint} NOT NULL,
        argument ${belfry.type.bigint},
        schedule ${belfry.type.varchar}(2000),
        missed_action ${belfry.type.varchar}(16),
        owner_name ${belfry.type.varchar}(255)${belfry.type.exact},
        role_name ${belfry.type.varchar}(100)${belfry.type.exact},
        declaration ${belfry.type.varchar}(64),
        content_size INT DEFAULT 0 NOT NULL,
        payload ${belfry.type.text},
        headers ${belfry.type.text},
        PRIMARY KEY (id)
      )${belfry.type.options}
    </sql>
  </changeSet>

  <changeSet id="timer-change-timer" author="belfry">
    <preConditions onFail="MARK_RAN" onSqlOutput="IGNORE">
      <not><indexExists schemaName="${belfry.changelog.schema}" tableName="${belfry.changelog.prefix}timer_change" indexName="${belfry.changelog.prefix}timer_change_timer"/></not>
    </preConditions>
    <sql>CREATE INDEX ${belfry.changelog.prefix}timer_change_timer ON ${belfry.changelog.table}timer_change (handler, timer_key)</sql>
  </changeSet>

  <changeSet id="claim-extension" author="belfry">
    <preConditions onFail="MARK_RAN" onSqlOutput="IGNORE">
      <not><tableExists schemaName="${belfry.changelog.schema}" tableName="${belfry.changelog.prefix}claim_extension"/></not>
    </preConditions>
    <sql>
      CREATE TABLE ${belfry.changelog.table}claim_extension (
        claim_token ${belfry.type.bigint} NOT NULL,
        instance_id ${belfry.type.bigint} NOT NULL,
        deadline ${belfry.type.bigint} NOT NULL,
        PRIMARY KEY (claim_token, instance_id)
      )${belfry.type.options}
    </sql>
  </changeSet>

  <changeSet id="history" author="belfry">
    <preConditions onFail="MARK_RAN" onSqlOutput="IGNORE">
      <not><tableExists schemaName="${belfry.changelog.schema}" tableName="${belfry.changelog.prefix}history"/></not>
    </preConditions>
    <sql>
      CREATE TABLE ${belfry.changelog.table}history (
        finished_at ${belfry.type.bigint} NOT NULL,
        id ${belfry.type.bigint} NOT NULL,
        handler ${belfry.type.varchar}(100)${belfry.type.exact} NOT NULL,
        timer_key ${belfry.type.varchar}(255)${belfry.type.exact} NOT NULL,
        occurrence_id ${belfry.type.varchar}(64) NOT NULL,
        scheduled_at ${belfry.type.bigint} NOT NULL,
        started_at ${belfry.type.bigint} NOT NULL,
        outcome ${belfry.type.varchar}(16)${belfry.type.exact} NOT NULL,
        attempt INT NOT NULL,
        skipped ${belfry.type.bigint} NOT NULL,
        server_name ${belfry.type.varchar}(255)${belfry.type.exact} NOT NULL,
        error ${belfry.type.varchar}(2000),
        PRIMARY KEY (finished_at, id)
      )${belfry.type.options}
    </sql>
  </changeSet>

  <changeSet id="history-timer" author="belfry">
    <preConditions onFail="MARK_RAN" onSqlOutput="IGNORE">
      <not><indexExists schemaName="${belfry.changelog.schema}" tableName="${belfry.changelog.prefix}history" indexName="${belfry.changelog.prefix}history_timer"/></not>
    </preConditions>
    <sql>CREATE INDEX ${belfry.changelog.prefix}history_timer ON ${belfry.changelog.table}history (handler, timer_key, finished_at)</sql>
  </changeSet>
</databaseChangeLog>
