CREATE MEMORY TABLE "PUBLIC"."LEDGER"(
    "ENTRY" CHARACTER VARYING(200)
);
INSERT INTO "PUBLIC"."LEDGER" VALUES
('plain/done 08:00 attempt 1 skipped 0');
CREATE MEMORY TABLE "PUBLIC"."BELFRY_CHANGELOG"(
    "ID" CHARACTER VARYING(255) NOT NULL,
    "AUTHOR" CHARACTER VARYING(255) NOT NULL,
    "FILENAME" CHARACTER VARYING(255) NOT NULL,
    "DATEEXECUTED" TIMESTAMP NOT NULL,
    "ORDEREXECUTED" INTEGER NOT NULL,
    "EXECTYPE" CHARACTER VARYING(10) NOT NULL,
    "MD5SUM" CHARACTER VARYING(35),
    "DESCRIPTION" CHARACTER VARYING(255),
    "COMMENTS" CHARACTER VARYING(255),
    "TAG" CHARACTER VARYING(255),
    "LIQUIBASE" CHARACTER VARYING(20),
    "CONTEXTS" CHARACTER VARYING(255),
    "LABELS" CHARACTER VARYING(255),
    "DEPLOYMENT_ID" CHARACTER VARYING(10)
);
INSERT INTO "PUBLIC"."BELFRY_CHANGELOG" VALUES
('setting', 'belfry', 'dev/belfry/schema/cluster.xml', TIMESTAMP '2026-12-26 10:37:56.459064', 1, 'EXECUTED', '9:724502a6a23f7e4bc779fd07080ea59b', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('server', 'belfry', 'dev/belfry/schema/cluster.xml', TIMESTAMP '2026-12-26 10:37:56.486438', 2, 'EXECUTED', '9:5bd95aa340f7376b074933b65079c176', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('journal', 'belfry', 'dev/belfry/schema/cluster.xml', TIMESTAMP '2026-12-26 10:37:56.501729', 3, 'EXECUTED', '9:12e40377319f931889f50a73aa7aa2c9', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('timer', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 10:37:56.520052', 4, 'EXECUTED', '9:6aa9cf07b147d79b1f308b4f6d2dc78a', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('timer-due', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 10:37:56.529712', 5, 'EXECUTED', '9:4149c798e54cb2e6ad9cd529b2139470', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('timer-change', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 10:37:56.549026', 6, 'EXECUTED', '9:25e64897543d8dde72b05149e5cebff5', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('timer-change-timer', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 10:37:56.555774', 7, 'EXECUTED', '9:55b948b291462deafc896ab974248b27', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('claim-extension', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 10:37:56.566336', 8, 'EXECUTED', '9:f60c1606005b3288cb8e805945ef0efb', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('history', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 10:37:56.576646', 9, 'EXECUTED', '9:6f5ac8e179ad2dce99189adcb305ea2c', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('history-timer', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 10:37:56.588637', 10, 'EXECUTED', '9:07c4943b208da904ab630b1aa2c0bf84', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('role', 'belfry', 'dev/belfry/schema/roles.xml', TIMESTAMP '2026-12-26 10:37:56.597711', 11, 'EXECUTED', '9:3afd2d9224a6f7bb81c384128bad86f0', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('role-fence', 'belfry', 'dev/belfry/schema/roles.xml', TIMESTAMP '2026-12-26 10:37:56.606807', 12, 'EXECUTED', '9:a5e002a3c8618f1ed1c32705686f199c', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('day-report', 'belfry', 'dev/belfry/schema/roles.xml', TIMESTAMP '2026-12-26 10:37:56.613476', 13, 'EXECUTED', '9:5bb841bffa598a83565f297f3ed1d378', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('rule', 'belfry', 'dev/belfry/schema/events.xml', TIMESTAMP '2026-12-26 10:37:56.621465', 14, 'EXECUTED', '9:fe1785fc6a6d86cff622c213fbde0186', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('event', 'belfry', 'dev/belfry/schema/events.xml', TIMESTAMP '2026-12-26 10:37:56.633265', 15, 'EXECUTED', '9:4e46d874b422cab7ec4cc996e837616b', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('rule-match', 'belfry', 'dev/belfry/schema/events.xml', TIMESTAMP '2026-12-26 10:37:56.645157', 16, 'EXECUTED', '9:358e801d15790dc1a4fb30d3210e440d', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('rule-match-deadline', 'belfry', 'dev/belfry/schema/events.xml', TIMESTAMP '2026-12-26 10:37:56.653101', 17, 'EXECUTED', '9:be7351885f68ae585bfd504de16c2317', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124'),
('schema-version-1', 'belfry', 'dev/belfry/schema/changelog.xml', TIMESTAMP '2026-12-26 10:37:56.659641', 18, 'EXECUTED', '9:b1916035b047b9e9323e3e69922a4fbf', 'sql', '', NULL, '4.33.0', NULL, NULL, '8281475124');
CREATE MEMORY TABLE "PUBLIC"."BELFRY_CHANGELOG_LOCK"(
    "ID" INTEGER NOT NULL,
    "LOCKED" BOOLEAN NOT NULL,
    "LOCKGRANTED" TIMESTAMP,
    "LOCKEDBY" CHARACTER VARYING(255)
);
ALTER TABLE "PUBLIC"."BELFRY_CHANGELOG_LOCK" ADD CONSTRAINT "PUBLIC"."PK_BELFRY_CHANGELOG_LOCK" PRIMARY KEY("ID");
INSERT INTO "PUBLIC"."BELFRY_CHANGELOG_LOCK" VALUES
(1, FALSE, NULL, NULL);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_SETTING"(
    "NAME" CHARACTER VARYING(255) NOT NULL,
    "SETTING_VALUE" CHARACTER VARYING(2000) NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_SETTING" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_7" PRIMARY KEY("NAME");
INSERT INTO "PUBLIC"."BELFRY_SETTING" VALUES
('schema-version', '1'),
('first-mode', 'SINGLE_SERVER'),
('lock:rules', '-'),
('automatic-failover', 'true'),
('paused-handler:stopped', 'stopped'),
('lock:rule-matcher', '-');
CREATE MEMORY TABLE "PUBLIC"."BELFRY_SERVER"(
    "PROCESS_ID" CHARACTER VARYING(32) NOT NULL,
    "SERVER_NAME" CHARACTER VARYING(255) NOT NULL,
    "SERVER_MODE" CHARACTER VARYING(16) NOT NULL,
    "STATE" CHARACTER VARYING(16) NOT NULL,
    "STARTED_AT" BIGINT NOT NULL,
    "LAST_SEEN" BIGINT NOT NULL,
    "TIMEOUT_MILLIS" BIGINT NOT NULL,
    "CLOCK_OFFSET" BIGINT NOT NULL,
    "STATUS" CHARACTER VARYING NOT NULL,
    "PROFILE" CHARACTER VARYING NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_SERVER" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_5" PRIMARY KEY("PROCESS_ID");
INSERT INTO "PUBLIC"."BELFRY_SERVER" VALUES
('b20b1ef780bd3d07', 'a', 'SINGLE_SERVER', 'LEFT', 1767600000000, 1767600000000, 10000, 0, '{"roles":"{\"executesTasks\":true,\"leaving\":false,\"broken\":null,\"policy\":{\"threshold\":\"PT5M\",\"standIn\":true,\"attemptInterval\":null,\"longTerm\":true},\"roles\":{\"events\":{\"backups\":[],\"handlers\":[],\"bare\":false,\"unwell\":null,\"failing\":null},\"lent\":{\"backups\":[],\"handlers\":[\"on-lent\"],\"bare\":false,\"unwell\":null,\"failing\":null},\"master\":{\"backups\":[],\"handlers\":[\"belfry-final\",\"belfry-final-reports\",\"on-master\"],\"bare\":true,\"unwell\":null,\"failing\":null},\"moved\":{\"backups\":[],\"handlers\":[\"on-moved\"],\"bare\":false,\"unwell\":null,\"failing\":null}}}","rules":"[\"filter\",\"sequence\",\"set\",\"timeout\"]"}', '{"executesTasks":true,"takesTurns":false,"handlers":["on-master","stopped","on-lent","belfry-final","plain","action","on-moved","letter","belfry-final-reports","automatic"],"automaticTimers":["belfry-final","automatic"]}'),
('17b9fddc8f3a5725', 'a', 'FAIL_OVER', 'LIVE', 1767600000000, 1767600000000, 10000, 0, '{"roles":"{\"executesTasks\":true,\"leaving\":false,\"broken\":null,\"policy\":{\"threshold\":\"PT5M\",\"standIn\":true,\"attemptInterval\":null,\"longTerm\":true},\"roles\":{\"events\":{\"backups\":[],\"handlers\":[],\"bare\":false,\"unwell\":null,\"failing\":null},\"lent\":{\"backups\":[],\"handlers\":[\"on-lent\"],\"bare\":false,\"unwell\":null,\"failing\":null},\"master\":{\"backups\":[],\"handlers\":[\"belfry-final\",\"belfry-final-reports\",\"on-master\"],\"bare\":true,\"unwell\":null,\"failing\":null},\"moved\":{\"backups\":[],\"handlers\":[\"on-moved\"],\"bare\":false,\"unwell\":null,\"failing\":null}}}","rules":"[\"filter\",\"sequence\",\"set\",\"timeout\"]"}', '{"executesTasks":true,"takesTurns":true,"handlers":["on-master","stopped","on-lent","belfry-final","plain","action","on-moved","letter","belfry-final-reports","automatic"],"automaticTimers":["belfry-final","automatic"]}'),
('df842475ce16431c', 'b', 'FAIL_OVER', 'LIVE', 1767600000000, 1767600000000, 10000, 1, '{"roles":"{\"executesTasks\":true,\"leaving\":false,\"broken\":null,\"policy\":{\"threshold\":\"PT5M\",\"standIn\":true,\"attemptInterval\":null,\"longTerm\":true},\"roles\":{\"events\":{\"backups\":[],\"handlers\":[],\"bare\":false,\"unwell\":null,\"failing\":null},\"lent\":{\"backups\":[],\"handlers\":[\"on-lent\"],\"bare\":false,\"unwell\":null,\"failing\":null},\"master\":{\"backups\":[],\"handlers\":[\"belfry-final\",\"belfry-final-reports\",\"on-master\"],\"bare\":true,\"unwell\":null,\"failing\":null},\"moved\":{\"backups\":[],\"handlers\":[\"on-moved\"],\"bare\":false,\"unwell\":null,\"failing\":null}}}","rules":"[\"filter\",\"sequence\",\"set\",\"timeout\"]"}', '{"executesTasks":true,"takesTurns":true,"handlers":["on-master","stopped","on-lent","belfry-final","plain","action","on-moved","letter","belfry-final-reports","automatic"],"automaticTimers":["belfry-final","automatic"]}');
CREATE MEMORY TABLE "PUBLIC"."BELFRY_JOURNAL"(
    "LOGGED_AT" BIGINT NOT NULL,
    "ID" BIGINT NOT NULL,
    "SERVER_NAME" CHARACTER VARYING(255) NOT NULL,
    "CODE" CHARACTER VARYING(16) NOT NULL,
    "SUBJECT" CHARACTER VARYING(255) NOT NULL,
    "MESSAGE" CHARACTER VARYING(2000) NOT NULL,
    "ACTOR" CHARACTER VARYING(255)
);
ALTER TABLE "PUBLIC"."BELFRY_JOURNAL" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_B" PRIMARY KEY("LOGGED_AT", "ID");
INSERT INTO "PUBLIC"."BELFRY_JOURNAL" VALUES
(1767600002370, 3000816051510192358, 'a', 'BLFY2007I', 'automatic', 'Created the automatic timer automatic: cron 0 15 10 * * * in UTC', NULL),
(1767600002376, 3000816051510192359, 'a', 'BLFY2007I', 'belfry-final', 'Created the automatic timer belfry-final: cron 0 59 23 * * * in UTC', NULL),
(1767600002439, 3000816051510192360, 'a', 'BLFY4001I', 'filter', 'Event rule filter was created', NULL),
(1767600002441, 3000816051510192361, 'a', 'BLFY4001I', 'sequence', 'Event rule sequence was created', NULL),
(1767600002447, 3000816051510192362, 'a', 'BLFY4001I', 'set', 'Event rule set was created', NULL),
(1767600002449, 3000816051510192363, 'a', 'BLFY4001I', 'timeout', 'Event rule timeout was created', NULL),
(1767600002521, 3000816051510192364, 'a', 'BLFY3001I', 'events', 'Role events is at home on a (term 1)', NULL),
(1767600002545, 3000816051510192365, 'a', 'BLFY3001I', 'lent', 'Role lent is at home on a (term 1)', NULL),
(1767600002551, 3000816051510192366, 'a', 'BLFY3001I', 'master', 'Role master is at home on a (term 1)', NULL),
(1767600002558, 3000816051510192367, 'a', 'BLFY3001I', 'moved', 'Role moved is at home on a (term 1)', NULL),
(1767600002606, 3000816051510192368, 'a', 'BLFY3002I', 'lent', 'Role lent is released by a as it shuts down', NULL),
(1767600002611, 3000816051510192369, 'a', 'BLFY3002I', 'master', 'Role master is released by a as it shuts down', NULL),
(1767600002616, 3000816051510192370, 'a', 'BLFY3002I', 'moved', 'Role moved is released by a as it shuts down', NULL),
(1767600002625, 3000816051510192371, 'a', 'BLFY3002I', 'events', 'Role events is released by a as it shuts down', NULL),
(1767600002328, 3000816051510192372, 'a', 'BLFY1001I', 'a', 'Belfry started in single-server mode as server a on H2', NULL),
(1767600002626, 3000816051510192373, 'a', 'BLFY1002I', 'a', 'Server a stopped', NULL),
(1767600000142, 3000816051510192374, 'a', 'BLFY3010I', 'failover', 'Automatic failover is now on', 'belfry.role-failover.enabled'),
(1767600000155, 3000816051510192375, 'a', 'BLFY3001I', 'events', 'Role events is back on a (term 2)', NULL),
(1767600000163, 3000816051510192376, 'a', 'BLFY3001I', 'lent', 'Role lent is back on a (term 2)', NULL),
(1767600000173, 3000816051510192377, 'a', 'BLFY3001I', 'master', 'Role master is back on a (term 2)', NULL),
(1767600000182, 3000816051510192378, 'a', 'BLFY3001I', 'moved', 'Role moved is back on a (term 2)', NULL),
(1767600000816, 3000816051510192383, 'a', 'BLFY2005E', 'plain', 'Timer plain/failed gave up after 1 attempts: dev.belfry.DoNotRetryException: Out of paper', NULL),
(1767600000873, 3000816051510192384, 'a', 'BLFY3201I', 'master', 'Closed the day 2026-01-05: 0 runs, 0 failures, 0 switches', NULL),
(1767600000103, 3000816051510192386, 'a', 'BLFY1001I', 'a', 'Belfry started in fail over mode as server a on H2', NULL),
(1767600000446, 3000816051510192387, 'b', 'BLFY3007I', 'lent', 'Role lent is to switch short-term to b', NULL),
(1767600001248, 3000816051510192388, 'a', 'BLFY3002I', 'lent', 'Role lent is released by a for b', NULL),
(1767600000869, 3000816051510192389, 'b', 'BLFY3004W', 'lent', 'Role lent switched from a to b (term 3), short-term: asked for', NULL),
(1767600000905, 3000816051510192390, 'b', 'BLFY3007I', 'moved', 'Role moved is to switch long-term to b', NULL),
(1767600001469, 3000816051510192391, 'a', 'BLFY3002I', 'moved', 'Role moved is released by a for b', NULL),
(1767600001119, 3000816051510192392, 'b', 'BLFY3005W', 'moved', 'Role moved switched from a to b (term 3), its new home: asked for', NULL);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_TIMER"(
    "HANDLER" CHARACTER VARYING(100) NOT NULL,
    "TIMER_KEY" CHARACTER VARYING(255) NOT NULL,
    "INSTANCE_ID" BIGINT NOT NULL,
    "FIRST_INSTANCE_ID" BIGINT,
    "STATE" CHARACTER VARYING(16) NOT NULL,
    "PAUSED" SMALLINT DEFAULT 0 NOT NULL,
    "OCCURRENCE" BIGINT DEFAULT 1 NOT NULL,
    "SCHEDULED_AT" BIGINT NOT NULL,
    "DUE_AT" BIGINT NOT NULL,
    "RESUME_AT" BIGINT,
    "ATTEMPTS" INTEGER DEFAULT 0 NOT NULL,
    "LOSSES" INTEGER DEFAULT 0 NOT NULL,
    "CLAIM_FACTOR" INTEGER DEFAULT 1 NOT NULL,
    "LAST_ERROR" CHARACTER VARYING(2000),
    "CLAIMED_BY" CHARACTER VARYING(32),
    "CLAIM_TOKEN" BIGINT,
    "CLAIM_DEADLINE" BIGINT,
    "CLAIM_TERM" BIGINT,
    "CLAIM_STARTED" SMALLINT DEFAULT 0 NOT NULL,
    "CALLER_STAMP" BIGINT,
    "SCHEDULE" CHARACTER VARYING(2000),
    "MISSED_ACTION" CHARACTER VARYING(16),
    "OWNER_NAME" CHARACTER VARYING(255),
    "ROLE_NAME" CHARACTER VARYING(100),
    "DECLARATION" CHARACTER VARYING(64),
    "CONTENT_SIZE" INTEGER DEFAULT 0 NOT NULL,
    "PAYLOAD" CHARACTER VARYING,
    "HEADERS" CHARACTER VARYING
);
ALTER TABLE "PUBLIC"."BELFRY_TIMER" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_7E" PRIMARY KEY("HANDLER", "TIMER_KEY");
INSERT INTO "PUBLIC"."BELFRY_TIMER" VALUES
('automatic', 'automatic', 1110098733973597021, NULL, 'SCHEDULED', 0, 1, 1767608100000, 1767608100000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'cron 0 15 10 * * * in UTC', NULL, 'a', NULL, 'e391d0fd3787076dfc5567ac97f978b1', 0, NULL, NULL),
('belfry-final', 'automatic', 1110098733973597022, 1110098733973597022, 'SCHEDULED', 0, 3, 1767657540000, 1767657540000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'cron 0 59 23 * * * in UTC', 'ONCE', NULL, 'master', '1cecdd6146bdd21e8cf5345fc26c37b4', 0, NULL, NULL),
('plain', 'single-server', 1110098733973597023, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 'a', NULL, NULL, 0, NULL, NULL),
('plain', 'failed', 1110098733973597025, NULL, 'FAILED', 0, 1, 1767600000000, 1767600000000, NULL, 1, 0, 1, 'dev.belfry.DoNotRetryException: Out of paper', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'retrying', 1110098733973597026, NULL, 'SCHEDULED', 0, 1, 1767600000000, 1767603600812, NULL, 1, 0, 1, 'dev.belfry.RetryAfterException: The handler asked for a retry after PT1H', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'running', 1110098733973597028, NULL, 'CLAIMED', 0, 1, 1767600000000, 1767600000000, NULL, 0, 0, 1, NULL, '17b9fddc8f3a5725', -2176217358572858213, 1767600303601, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('letter', U&'Zo\00eb''s \9418', 1110098733973597029, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 44, U&'{"to":"Zo\00eb","pages":[1,2]}', '{"tenant":"acme"}'),
('on-lent', 'role', 1110098733973597030, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'lent', NULL, 0, NULL, NULL),
('on-master', 'role', 1110098733973597031, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'master', NULL, 0, NULL, NULL),
('on-moved', 'role', 1110098733973597032, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'moved', NULL, 0, NULL, NULL),
('plain', 'all', 1110098733973597033, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'every PT1H from 2026-01-05T09:00:00Z', 'ALL', NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'calendar', 1110098733973597034, NULL, 'SCHEDULED', 0, 1, 1767609000000, 1767609000000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'calendar hour=10; minute=30; dayOfMonth=1st Mon in Z', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'cron', 1110098733973597035, NULL, 'SCHEDULED', 0, 1, 1767603900000, 1767603900000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'cron 0 5 10 * * MON in Europe/Berlin', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'ended', 1110098733973597036, NULL, 'ENDED', 0, 1, 1767600001656, 1767600001656, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'calendar hour=0; year=2020 in Z', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'fixed-delay', 1110098733973597037, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'fixed-delay PT12H from 2026-01-05T09:00:00Z', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'monthly', 1110098733973597038, NULL, 'SCHEDULED', 0, 1, 1767610800000, 1767610800000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'monthly 5 at 11:00 in Z', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'once', 1110098733973597039, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'every PT1H from 2026-01-05T09:00:00Z', 'ONCE', NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'paused', 1110098733973597040, 1110098733973597040, 'PAUSED', 1, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO "PUBLIC"."BELFRY_TIMER" VALUES
('plain', 'replaced', 1110098733973597045, 1110098733973597041, 'SCHEDULED', 0, 1, 1767604200000, 1767604200000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'until', 1110098733973597042, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'every PT1H from 2026-01-05T09:00:00Z until 2026-01-05T10:30:00Z', 'ALL', NULL, NULL, NULL, 0, NULL, NULL),
('stopped', 'handler', 1110098733973597043, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('action', 'filter:c7093344-b71b-4bbb-b037-7ff22e63cf29', 1110098733973597046, NULL, 'SCHEDULED', 0, 1, 1767600001726, 1767600001726, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 138, '{"rule":"filter","timedOut":false,"events":[{"kind":"PUBLISHED","name":"rung","key":"key","time":1767600001680,"payload":"\"consumed\""}]}', NULL);
CREATE INDEX "PUBLIC"."BELFRY_TIMER_DUE" ON "PUBLIC"."BELFRY_TIMER"("STATE" NULLS FIRST, "HANDLER" NULLS FIRST, "DUE_AT" NULLS FIRST);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_TIMER_CHANGE"(
    "ID" BIGINT GENERATED BY DEFAULT AS IDENTITY(START WITH 1 RESTART WITH 2) NOT NULL,
    "HANDLER" CHARACTER VARYING(100) NOT NULL,
    "TIMER_KEY" CHARACTER VARYING(255) NOT NULL,
    "INSTANCE_ID" BIGINT NOT NULL,
    "KIND" CHARACTER VARYING(16) NOT NULL,
    "REQUESTED_AT" BIGINT NOT NULL,
    "ARGUMENT" BIGINT,
    "SCHEDULE" CHARACTER VARYING(2000),
    "MISSED_ACTION" CHARACTER VARYING(16),
    "OWNER_NAME" CHARACTER VARYING(255),
    "ROLE_NAME" CHARACTER VARYING(100),
    "DECLARATION" CHARACTER VARYING(64),
    "CONTENT_SIZE" INTEGER DEFAULT 0 NOT NULL,
    "PAYLOAD" CHARACTER VARYING,
    "HEADERS" CHARACTER VARYING
);
ALTER TABLE "PUBLIC"."BELFRY_TIMER_CHANGE" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_3" PRIMARY KEY("ID");
INSERT INTO "PUBLIC"."BELFRY_TIMER_CHANGE" VALUES
(1, 'plain', 'running', 1110098733973597028, 'PAUSE', 1767600001612, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL);
CREATE INDEX "PUBLIC"."BELFRY_TIMER_CHANGE_TIMER" ON "PUBLIC"."BELFRY_TIMER_CHANGE"("HANDLER" NULLS FIRST, "TIMER_KEY" NULLS FIRST);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_CLAIM_EXTENSION"(
    "CLAIM_TOKEN" BIGINT NOT NULL,
    "INSTANCE_ID" BIGINT NOT NULL,
    "DEADLINE" BIGINT NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_CLAIM_EXTENSION" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_1" PRIMARY KEY("CLAIM_TOKEN", "INSTANCE_ID");
CREATE MEMORY TABLE "PUBLIC"."BELFRY_HISTORY"(
    "FINISHED_AT" BIGINT NOT NULL,
    "ID" BIGINT NOT NULL,
    "HANDLER" CHARACTER VARYING(100) NOT NULL,
    "TIMER_KEY" CHARACTER VARYING(255) NOT NULL,
    "OCCURRENCE_ID" CHARACTER VARYING(64) NOT NULL,
    "SCHEDULED_AT" BIGINT NOT NULL,
    "STARTED_AT" BIGINT NOT NULL,
    "OUTCOME" CHARACTER VARYING(16) NOT NULL,
    "ATTEMPT" INTEGER NOT NULL,
    "SKIPPED" BIGINT NOT NULL,
    "SERVER_NAME" CHARACTER VARYING(255) NOT NULL,
    "ERROR" CHARACTER VARYING(2000)
);
ALTER TABLE "PUBLIC"."BELFRY_HISTORY" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_3D" PRIMARY KEY("FINISHED_AT", "ID");
INSERT INTO "PUBLIC"."BELFRY_HISTORY" VALUES
(1767600000789, 3000816051510192379, 'belfry-final', 'automatic', '0f67dceac01b6b5e-2', 1767600000704, 1767600000778, 'SUCCEEDED', 1, 0, 'a', NULL),
(1767600000803, 3000816051510192380, 'plain', 'done', '0f67dceac01b6b60-1', 1767600000000, 1767600000802, 'SUCCEEDED', 1, 0, 'a', NULL),
(1767600000810, 3000816051510192381, 'plain', 'retrying', '0f67dceac01b6b62-1', 1767600000000, 1767600000807, 'FAILED', 1, 0, 'a', 'dev.belfry.RetryAfterException: The handler asked for a retry after PT1H'),
(1767600000814, 3000816051510192382, 'plain', 'failed', '0f67dceac01b6b61-1', 1767600000000, 1767600000812, 'GAVE_UP', 1, 0, 'a', 'dev.belfry.DoNotRetryException: Out of paper'),
(1767600000874, 3000816051510192385, 'belfry-final-reports', '2026-01-05T08:00:00.704Z', '0f67dceac01b6b63-1', 1767600000704, 1767600000849, 'SUCCEEDED', 1, 0, 'a', NULL);
CREATE INDEX "PUBLIC"."BELFRY_HISTORY_TIMER" ON "PUBLIC"."BELFRY_HISTORY"("HANDLER" NULLS FIRST, "TIMER_KEY" NULLS FIRST, "FINISHED_AT" NULLS FIRST);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_ROLE"(
    "ROLE_NAME" CHARACTER VARYING(100) NOT NULL,
    "TERM" BIGINT NOT NULL,
    "HOME_NAME" CHARACTER VARYING(255),
    "HOLDER_NAME" CHARACTER VARYING(255),
    "HOLDER_PROCESS" CHARACTER VARYING(32),
    "HELD_SINCE" BIGINT,
    "HOME_AWAY_SINCE" BIGINT,
    "VACANCY" CHARACTER VARYING(16),
    "VACANT_SINCE" BIGINT,
    "REQUESTED_NAME" CHARACTER VARYING(255),
    "REQUESTED_KIND" CHARACTER VARYING(16),
    "REQUESTED_REASON" CHARACTER VARYING(500),
    "FAILURES" CHARACTER VARYING NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_ROLE" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_35" PRIMARY KEY("ROLE_NAME");
INSERT INTO "PUBLIC"."BELFRY_ROLE" VALUES
('events', 2, 'a', 'a', '17b9fddc8f3a5725', 1767600000152, NULL, NULL, NULL, NULL, NULL, NULL, '[]'),
('lent', 3, 'a', 'b', 'df842475ce16431c', 1767600000868, NULL, NULL, NULL, NULL, NULL, NULL, '[]'),
('master', 2, 'a', 'a', '17b9fddc8f3a5725', 1767600000169, NULL, NULL, NULL, NULL, NULL, NULL, '[]'),
('moved', 3, 'b', 'b', 'df842475ce16431c', 1767600001118, NULL, NULL, NULL, NULL, NULL, NULL, '[]');
CREATE MEMORY TABLE "PUBLIC"."BELFRY_ROLE_FENCE"(
    "ROLE_NAME" CHARACTER VARYING(100) NOT NULL,
    "TERM" BIGINT NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_ROLE_FENCE" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_1B" PRIMARY KEY("ROLE_NAME");
INSERT INTO "PUBLIC"."BELFRY_ROLE_FENCE" VALUES
('events', 2),
('lent', 3),
('master', 2),
('moved', 3);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_DAY_REPORT"(
    "CLOSED_AT" BIGINT NOT NULL,
    "REPORT" CHARACTER VARYING NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_DAY_REPORT" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_32" PRIMARY KEY("CLOSED_AT");
INSERT INTO "PUBLIC"."BELFRY_DAY_REPORT" VALUES
(1767600000704, '{"day":"2026-01-05","from":"2026-01-04T08:00:00.704Z","until":"2026-01-05T08:00:00.704Z","server":"a","handlers":[{"handler":"automatic","runs":0,"failures":0,"skipped":0,"meanLateness":"PT0S","maxLateness":"PT0S","dueTomorrow":1},{"handler":"plain","runs":0,"failures":0,"skipped":0,"meanLateness":"PT0S","maxLateness":"PT0S","dueTomorrow":2}],"switches":[]}');
CREATE MEMORY TABLE "PUBLIC"."BELFRY_RULE"(
    "NAME" CHARACTER VARYING(100) NOT NULL,
    "GENERATION" BIGINT NOT NULL,
    "SHAPE" CHARACTER VARYING NOT NULL,
    "TIMEOUT_MILLIS" BIGINT,
    "MATCH_ACTION" CHARACTER VARYING(100),
    "TIMEOUT_ACTION" CHARACTER VARYING(100),
    "APPLICATION" CHARACTER VARYING(255) NOT NULL,
    "SERVER_NAME" CHARACTER VARYING(255) NOT NULL,
    "STARTED_AT" BIGINT NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_RULE" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_35A" PRIMARY KEY("NAME");
INSERT INTO "PUBLIC"."BELFRY_RULE" VALUES
('filter', 5460167447259790497, '{"kind":"FILTER","steps":[{"kind":"PUBLISHED","name":"rung"}],"correlated":false}', NULL, 'action', NULL, 'application', 'b', 1798281478518),
('sequence', -2941181657203105348, '{"kind":"SEQUENCE","steps":[{"kind":"PUBLISHED","name":"opened"},{"kind":"PUBLISHED","name":"closed"}],"correlated":true}', NULL, 'action', NULL, 'application', 'b', 1798281478518),
('set', 8719196676273650598, '{"kind":"SET","steps":[{"kind":"PUBLISHED","name":"packed"},{"kind":"PUBLISHED","name":"paid"}],"correlated":false}', 86400000, 'action', NULL, 'application', 'b', 1798281478518),
('timeout', 6682127620079406145, '{"kind":"SEQUENCE","steps":[{"kind":"PUBLISHED","name":"asked"},{"kind":"PUBLISHED","name":"answered"}],"correlated":false}', 3600000, NULL, 'action', 'application', 'b', 1798281478518);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_EVENT"(
    "ID" BIGINT GENERATED BY DEFAULT AS IDENTITY(START WITH 1 RESTART WITH 6) NOT NULL,
    "KIND" CHARACTER VARYING(32) NOT NULL,
    "NAME" CHARACTER VARYING(255) NOT NULL,
    "EVENT_KEY" CHARACTER VARYING(255) NOT NULL,
    "OCCURRED_AT" BIGINT NOT NULL,
    "HELD_UNTIL" BIGINT DEFAULT 0 NOT NULL,
    "PAYLOAD" CHARACTER VARYING,
    "HEADERS" CHARACTER VARYING
);
ALTER TABLE "PUBLIC"."BELFRY_EVENT" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_7E3" PRIMARY KEY("ID");
INSERT INTO "PUBLIC"."BELFRY_EVENT" VALUES
(5, 'PUBLISHED', 'rung', 'key', 1767600001732, 0, '"waiting"', NULL);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_RULE_MATCH"(
    "GENERATION" BIGINT NOT NULL,
    "MATCH_KEY" CHARACTER VARYING(255) NOT NULL,
    "DEADLINE" BIGINT NOT NULL,
    "CONTENT" CHARACTER VARYING NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_RULE_MATCH" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_9" PRIMARY KEY("GENERATION", "MATCH_KEY");
INSERT INTO "PUBLIC"."BELFRY_RULE_MATCH" VALUES
(-2941181657203105348, 'key', 9223372036854775807, '{"rule":"sequence","timedOut":false,"events":[{"kind":"PUBLISHED","name":"opened","key":"key","time":1767600001683,"payload":"\"consumed\""}]}'),
(8719196676273650598, '*', 1767686401683, '{"rule":"set","timedOut":false,"events":[{"kind":"PUBLISHED","name":"packed","key":"key","time":1767600001683,"payload":"\"consumed\""}]}'),
(6682127620079406145, '*', 1767603601684, '{"rule":"timeout","timedOut":false,"events":[{"kind":"PUBLISHED","name":"asked","key":"key","time":1767600001684,"payload":"\"consumed\""}]}');
CREATE INDEX "PUBLIC"."BELFRY_RULE_MATCH_DEADLINE" ON "PUBLIC"."BELFRY_RULE_MATCH"("DEADLINE" NULLS FIRST);
