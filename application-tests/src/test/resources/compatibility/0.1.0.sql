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
('setting', 'belfry', 'dev/belfry/schema/cluster.xml', TIMESTAMP '2026-12-26 11:09:08.699823', 1, 'EXECUTED', '9:724502a6a23f7e4bc779fd07080ea59b', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('server', 'belfry', 'dev/belfry/schema/cluster.xml', TIMESTAMP '2026-12-26 11:09:08.72552', 2, 'EXECUTED', '9:5bd95aa340f7376b074933b65079c176', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('journal', 'belfry', 'dev/belfry/schema/cluster.xml', TIMESTAMP '2026-12-26 11:09:08.74323', 3, 'EXECUTED', '9:12e40377319f931889f50a73aa7aa2c9', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('timer', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 11:09:08.764046', 4, 'EXECUTED', '9:4f865be00f8c343e7daf2fbd974bc05f', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('timer-due', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 11:09:08.777689', 5, 'EXECUTED', '9:4149c798e54cb2e6ad9cd529b2139470', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('timer-change', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 11:09:08.796843', 6, 'EXECUTED', '9:25e64897543d8dde72b05149e5cebff5', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('timer-change-timer', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 11:09:08.806959', 7, 'EXECUTED', '9:55b948b291462deafc896ab974248b27', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('claim-extension', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 11:09:08.821121', 8, 'EXECUTED', '9:f60c1606005b3288cb8e805945ef0efb', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('history', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 11:09:08.833317', 9, 'EXECUTED', '9:6f5ac8e179ad2dce99189adcb305ea2c', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('history-timer', 'belfry', 'dev/belfry/schema/timers.xml', TIMESTAMP '2026-12-26 11:09:08.843255', 10, 'EXECUTED', '9:07c4943b208da904ab630b1aa2c0bf84', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('role', 'belfry', 'dev/belfry/schema/roles.xml', TIMESTAMP '2026-12-26 11:09:08.855017', 11, 'EXECUTED', '9:3afd2d9224a6f7bb81c384128bad86f0', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('role-fence', 'belfry', 'dev/belfry/schema/roles.xml', TIMESTAMP '2026-12-26 11:09:08.865685', 12, 'EXECUTED', '9:a5e002a3c8618f1ed1c32705686f199c', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('day-report', 'belfry', 'dev/belfry/schema/roles.xml', TIMESTAMP '2026-12-26 11:09:08.875601', 13, 'EXECUTED', '9:5bb841bffa598a83565f297f3ed1d378', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('rule', 'belfry', 'dev/belfry/schema/events.xml', TIMESTAMP '2026-12-26 11:09:08.888888', 14, 'EXECUTED', '9:fe1785fc6a6d86cff622c213fbde0186', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('event', 'belfry', 'dev/belfry/schema/events.xml', TIMESTAMP '2026-12-26 11:09:08.9004', 15, 'EXECUTED', '9:4e46d874b422cab7ec4cc996e837616b', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('rule-match', 'belfry', 'dev/belfry/schema/events.xml', TIMESTAMP '2026-12-26 11:09:08.911167', 16, 'EXECUTED', '9:358e801d15790dc1a4fb30d3210e440d', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('rule-match-deadline', 'belfry', 'dev/belfry/schema/events.xml', TIMESTAMP '2026-12-26 11:09:08.920416', 17, 'EXECUTED', '9:be7351885f68ae585bfd504de16c2317', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171'),
('schema-version-1', 'belfry', 'dev/belfry/schema/changelog.xml', TIMESTAMP '2026-12-26 11:09:08.928374', 18, 'EXECUTED', '9:b1916035b047b9e9323e3e69922a4fbf', 'sql', '', NULL, '4.33.0', NULL, NULL, '8283347171');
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
('ca444ca0643554f2', 'a', 'SINGLE_SERVER', 'LEFT', 1767600000000, 1767600000000, 10000, 1, '{"roles":"{\"executesTasks\":true,\"leaving\":false,\"broken\":null,\"policy\":{\"threshold\":\"PT5M\",\"standIn\":true,\"attemptInterval\":null,\"longTerm\":true},\"roles\":{\"events\":{\"backups\":[],\"handlers\":[],\"bare\":false,\"unwell\":null,\"failing\":null},\"lent\":{\"backups\":[],\"handlers\":[\"on-lent\"],\"bare\":false,\"unwell\":null,\"failing\":null},\"master\":{\"backups\":[],\"handlers\":[\"belfry-final\",\"belfry-final-reports\",\"on-master\"],\"bare\":true,\"unwell\":null,\"failing\":null},\"moved\":{\"backups\":[],\"handlers\":[\"on-moved\"],\"bare\":false,\"unwell\":null,\"failing\":null}}}","rules":"[\"filter\",\"sequence\",\"set\",\"timeout\"]"}', '{"executesTasks":true,"takesTurns":false,"handlers":["on-lent","belfry-final","plain","action","on-moved","letter","belfry-final-reports","automatic","on-master","stopped"],"automaticTimers":["belfry-final","automatic"]}'),
('57cfaa11f057b8f1', 'a', 'FAIL_OVER', 'LIVE', 1767600000000, 1767600000000, 10000, 1, '{"roles":"{\"executesTasks\":true,\"leaving\":false,\"broken\":null,\"policy\":{\"threshold\":\"PT5M\",\"standIn\":true,\"attemptInterval\":null,\"longTerm\":true},\"roles\":{\"events\":{\"backups\":[],\"handlers\":[],\"bare\":false,\"unwell\":null,\"failing\":null},\"lent\":{\"backups\":[],\"handlers\":[\"on-lent\"],\"bare\":false,\"unwell\":null,\"failing\":null},\"master\":{\"backups\":[],\"handlers\":[\"belfry-final\",\"belfry-final-reports\",\"on-master\"],\"bare\":true,\"unwell\":null,\"failing\":null},\"moved\":{\"backups\":[],\"handlers\":[\"on-moved\"],\"bare\":false,\"unwell\":null,\"failing\":null}}}","rules":"[\"filter\",\"sequence\",\"set\",\"timeout\"]"}', '{"executesTasks":true,"takesTurns":true,"handlers":["on-lent","belfry-final","plain","action","on-moved","letter","belfry-final-reports","automatic","on-master","stopped"],"automaticTimers":["belfry-final","automatic"]}'),
('497fab4633d932a6', 'b', 'FAIL_OVER', 'LIVE', 1767600000000, 1767600000000, 10000, 0, '{"roles":"{\"executesTasks\":true,\"leaving\":false,\"broken\":null,\"policy\":{\"threshold\":\"PT5M\",\"standIn\":true,\"attemptInterval\":null,\"longTerm\":true},\"roles\":{\"events\":{\"backups\":[],\"handlers\":[],\"bare\":false,\"unwell\":null,\"failing\":null},\"lent\":{\"backups\":[],\"handlers\":[\"on-lent\"],\"bare\":false,\"unwell\":null,\"failing\":null},\"master\":{\"backups\":[],\"handlers\":[\"belfry-final\",\"belfry-final-reports\",\"on-master\"],\"bare\":true,\"unwell\":null,\"failing\":null},\"moved\":{\"backups\":[],\"handlers\":[\"on-moved\"],\"bare\":false,\"unwell\":null,\"failing\":null}}}","rules":"[\"filter\",\"sequence\",\"set\",\"timeout\"]"}', '{"executesTasks":true,"takesTurns":true,"handlers":["on-lent","belfry-final","plain","action","on-moved","letter","belfry-final-reports","automatic","on-master","stopped"],"automaticTimers":["belfry-final","automatic"]}');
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
(1767600002759, 41961971963319372, 'a', 'BLFY2007I', 'automatic', 'Created the automatic timer automatic: cron 0 15 10 * * * in UTC', NULL),
(1767600002765, 41961971963319373, 'a', 'BLFY2007I', 'belfry-final', 'Created the automatic timer belfry-final: cron 0 59 23 * * * in UTC', NULL),
(1767600002825, 41961971963319374, 'a', 'BLFY4001I', 'filter', 'Event rule filter was created', NULL),
(1767600002827, 41961971963319375, 'a', 'BLFY4001I', 'sequence', 'Event rule sequence was created', NULL),
(1767600002829, 41961971963319376, 'a', 'BLFY4001I', 'set', 'Event rule set was created', NULL),
(1767600002831, 41961971963319377, 'a', 'BLFY4001I', 'timeout', 'Event rule timeout was created', NULL),
(1767600002906, 41961971963319378, 'a', 'BLFY3001I', 'events', 'Role events is at home on a (term 1)', NULL),
(1767600002935, 41961971963319379, 'a', 'BLFY3001I', 'lent', 'Role lent is at home on a (term 1)', NULL),
(1767600002946, 41961971963319380, 'a', 'BLFY3001I', 'master', 'Role master is at home on a (term 1)', NULL),
(1767600002956, 41961971963319381, 'a', 'BLFY3001I', 'moved', 'Role moved is at home on a (term 1)', NULL),
(1767600002998, 41961971963319382, 'a', 'BLFY3002I', 'events', 'Role events is released by a as it shuts down', NULL),
(1767600003005, 41961971963319383, 'a', 'BLFY3002I', 'lent', 'Role lent is released by a as it shuts down', NULL),
(1767600003010, 41961971963319384, 'a', 'BLFY3002I', 'master', 'Role master is released by a as it shuts down', NULL),
(1767600003014, 41961971963319385, 'a', 'BLFY3002I', 'moved', 'Role moved is released by a as it shuts down', NULL),
(1767600002708, 41961971963319386, 'a', 'BLFY1001I', 'a', 'Belfry started in single-server mode as server a on H2', NULL),
(1767600003017, 41961971963319387, 'a', 'BLFY1002I', 'a', 'Server a stopped', NULL),
(1767600000113, 41961971963319388, 'a', 'BLFY3010I', 'failover', 'Automatic failover is now on', 'belfry.role-failover.enabled'),
(1767600000125, 41961971963319389, 'a', 'BLFY3001I', 'events', 'Role events is back on a (term 2)', NULL),
(1767600000131, 41961971963319390, 'a', 'BLFY3001I', 'lent', 'Role lent is back on a (term 2)', NULL),
(1767600000137, 41961971963319391, 'a', 'BLFY3001I', 'master', 'Role master is back on a (term 2)', NULL),
(1767600000150, 41961971963319392, 'a', 'BLFY3001I', 'moved', 'Role moved is back on a (term 2)', NULL),
(1767600000731, 41961971963319397, 'a', 'BLFY2005E', 'plain', 'Timer plain/failed gave up after 1 attempts: dev.belfry.DoNotRetryException: Out of paper', NULL),
(1767600000784, 41961971963319398, 'a', 'BLFY3201I', 'master', 'Closed the day 2026-01-05: 0 runs, 0 failures, 0 switches', NULL),
(1767600000081, 41961971963319400, 'a', 'BLFY1001I', 'a', 'Belfry started in fail over mode as server a on H2', NULL),
(1767600000408, 41961971963319401, 'b', 'BLFY3007I', 'lent', 'Role lent is to switch short-term to b', NULL),
(1767600001183, 41961971963319402, 'a', 'BLFY3002I', 'lent', 'Role lent is released by a for b', NULL),
(1767600000837, 41961971963319403, 'b', 'BLFY3004W', 'lent', 'Role lent switched from a to b (term 3), short-term: asked for', NULL),
(1767600000863, 41961971963319404, 'b', 'BLFY3007I', 'moved', 'Role moved is to switch long-term to b', NULL),
(1767600001404, 41961971963319405, 'a', 'BLFY3002I', 'moved', 'Role moved is released by a for b', NULL),
(1767600001075, 41961971963319406, 'b', 'BLFY3005W', 'moved', 'Role moved switched from a to b (term 3), its new home: asked for', NULL);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_TIMER"(
    "HANDLER" CHARACTER VARYING(100) NOT NULL,
    "TIMER_KEY" CHARACTER VARYING(255) NOT NULL,
    "INSTANCE_ID" BIGINT NOT NULL,
    "PAUSE_EPOCH" BIGINT,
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
('automatic', 'automatic', -4705959977189290953, NULL, 'SCHEDULED', 0, 1, 1767608100000, 1767608100000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'cron 0 15 10 * * * in UTC', NULL, 'a', NULL, 'e391d0fd3787076dfc5567ac97f978b1', 0, NULL, NULL),
('belfry-final', 'automatic', -4705959977189290952, -4705959977189290952, 'SCHEDULED', 0, 3, 1767657540000, 1767657540000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'cron 0 59 23 * * * in UTC', 'ONCE', NULL, 'master', '1cecdd6146bdd21e8cf5345fc26c37b4', 0, NULL, NULL),
('plain', 'single-server', -4705959977189290951, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 'a', NULL, NULL, 0, NULL, NULL),
('plain', 'failed', -4705959977189290949, NULL, 'FAILED', 0, 1, 1767600000000, 1767600000000, NULL, 1, 0, 1, 'dev.belfry.DoNotRetryException: Out of paper', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'retrying', -4705959977189290948, NULL, 'SCHEDULED', 0, 1, 1767600000000, 1767603600725, NULL, 1, 0, 1, 'dev.belfry.RetryAfterException: The handler asked for a retry after PT1H', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'running', -4705959977189290946, NULL, 'CLAIMED', 0, 1, 1767600000000, 1767600000000, NULL, 0, 0, 1, NULL, '57cfaa11f057b8f1', 2183648115691307950, 1767600303528, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('letter', U&'Zo\00eb''s \9418', -4705959977189290945, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 44, U&'{"to":"Zo\00eb","pages":[1,2]}', '{"tenant":"acme"}'),
('on-lent', 'role', -4705959977189290944, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'lent', NULL, 0, NULL, NULL),
('on-master', 'role', -4705959977189290943, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'master', NULL, 0, NULL, NULL),
('on-moved', 'role', -4705959977189290942, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'moved', NULL, 0, NULL, NULL),
('plain', 'all', -4705959977189290941, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'every PT1H from 2026-01-05T09:00:00Z', 'ALL', NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'calendar', -4705959977189290940, NULL, 'SCHEDULED', 0, 1, 1767609000000, 1767609000000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'calendar hour=10; minute=30; dayOfMonth=1st Mon in Z', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'cron', -4705959977189290939, NULL, 'SCHEDULED', 0, 1, 1767603900000, 1767603900000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'cron 0 5 10 * * MON in Europe/Berlin', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'ended', -4705959977189290938, NULL, 'ENDED', 0, 1, 1767600001581, 1767600001581, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'calendar hour=0; year=2020 in Z', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'fixed-delay', -4705959977189290937, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'fixed-delay PT12H from 2026-01-05T09:00:00Z', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'monthly', -4705959977189290936, NULL, 'SCHEDULED', 0, 1, 1767610800000, 1767610800000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'monthly 5 at 11:00 in Z', NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'once', -4705959977189290935, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'every PT1H from 2026-01-05T09:00:00Z', 'ONCE', NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'paused', -4705959977189290934, 5864392363284317344, 'PAUSED', 1, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO "PUBLIC"."BELFRY_TIMER" VALUES
('plain', 'replaced', -4705959977189290929, -4705959977189290933, 'SCHEDULED', 0, 1, 1767604200000, 1767604200000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('plain', 'until', -4705959977189290932, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, 'every PT1H from 2026-01-05T09:00:00Z until 2026-01-05T10:30:00Z', 'ALL', NULL, NULL, NULL, 0, NULL, NULL),
('stopped', 'handler', -4705959977189290931, NULL, 'SCHEDULED', 0, 1, 1767603600000, 1767603600000, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
('action', 'filter:93d259db-9923-4ee3-925c-1e77b9b7c154', -4705959977189290928, NULL, 'SCHEDULED', 0, 1, 1767600001653, 1767600001653, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, 138, '{"rule":"filter","timedOut":false,"events":[{"kind":"PUBLISHED","name":"rung","key":"key","time":1767600001604,"payload":"\"consumed\""}]}', NULL);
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
(1, 'plain', 'running', -4705959977189290946, 'PAUSE', 1767600001536, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL);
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
(1767600000705, 41961971963319393, 'belfry-final', 'automatic', 'beb11255806d4c38-2', 1767600000617, 1767600000690, 'SUCCEEDED', 1, 0, 'a', NULL),
(1767600000718, 41961971963319394, 'plain', 'done', 'beb11255806d4c3a-1', 1767600000000, 1767600000717, 'SUCCEEDED', 1, 0, 'a', NULL),
(1767600000724, 41961971963319395, 'plain', 'retrying', 'beb11255806d4c3c-1', 1767600000000, 1767600000720, 'FAILED', 1, 0, 'a', 'dev.belfry.RetryAfterException: The handler asked for a retry after PT1H'),
(1767600000729, 41961971963319396, 'plain', 'failed', 'beb11255806d4c3b-1', 1767600000000, 1767600000726, 'GAVE_UP', 1, 0, 'a', 'dev.belfry.DoNotRetryException: Out of paper'),
(1767600000785, 41961971963319399, 'belfry-final-reports', '2026-01-05T08:00:00.617Z', 'beb11255806d4c3d-1', 1767600000617, 1767600000758, 'SUCCEEDED', 1, 0, 'a', NULL);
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
('events', 2, 'a', 'a', '57cfaa11f057b8f1', 1767600000123, NULL, NULL, NULL, NULL, NULL, NULL, '[]'),
('lent', 3, 'a', 'b', '497fab4633d932a6', 1767600000834, NULL, NULL, NULL, NULL, NULL, NULL, '[]'),
('master', 2, 'a', 'a', '57cfaa11f057b8f1', 1767600000136, NULL, NULL, NULL, NULL, NULL, NULL, '[]'),
('moved', 3, 'b', 'b', '497fab4633d932a6', 1767600001074, NULL, NULL, NULL, NULL, NULL, NULL, '[]');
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
(1767600000617, '{"day":"2026-01-05","from":"2026-01-04T08:00:00.617Z","until":"2026-01-05T08:00:00.617Z","server":"a","handlers":[{"handler":"automatic","runs":0,"failures":0,"skipped":0,"meanLateness":"PT0S","maxLateness":"PT0S","dueTomorrow":1},{"handler":"plain","runs":0,"failures":0,"skipped":0,"meanLateness":"PT0S","maxLateness":"PT0S","dueTomorrow":2}],"switches":[]}');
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
('filter', 6050390479156735121, '{"kind":"FILTER","steps":[{"kind":"PUBLISHED","name":"rung"}],"correlated":false}', NULL, 'action', NULL, 'application', 'b', 1798283350957),
('sequence', -5887277841440976658, '{"kind":"SEQUENCE","steps":[{"kind":"PUBLISHED","name":"opened"},{"kind":"PUBLISHED","name":"closed"}],"correlated":true}', NULL, 'action', NULL, 'application', 'b', 1798283350957),
('set', -4990757026950979689, '{"kind":"SET","steps":[{"kind":"PUBLISHED","name":"packed"},{"kind":"PUBLISHED","name":"paid"}],"correlated":false}', 86400000, 'action', NULL, 'application', 'b', 1798283350957),
('timeout', -4571362881350957294, '{"kind":"SEQUENCE","steps":[{"kind":"PUBLISHED","name":"asked"},{"kind":"PUBLISHED","name":"answered"}],"correlated":false}', 3600000, NULL, 'action', 'application', 'b', 1798283350957);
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
(5, 'PUBLISHED', 'rung', 'key', 1767600001658, 0, '"waiting"', NULL);
CREATE MEMORY TABLE "PUBLIC"."BELFRY_RULE_MATCH"(
    "GENERATION" BIGINT NOT NULL,
    "MATCH_KEY" CHARACTER VARYING(255) NOT NULL,
    "DEADLINE" BIGINT NOT NULL,
    "CONTENT" CHARACTER VARYING NOT NULL
);
ALTER TABLE "PUBLIC"."BELFRY_RULE_MATCH" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_9" PRIMARY KEY("GENERATION", "MATCH_KEY");
INSERT INTO "PUBLIC"."BELFRY_RULE_MATCH" VALUES
(-5887277841440976658, 'key', 9223372036854775807, '{"rule":"sequence","timedOut":false,"events":[{"kind":"PUBLISHED","name":"opened","key":"key","time":1767600001607,"payload":"\"consumed\""}]}'),
(-4990757026950979689, '*', 1767686401608, '{"rule":"set","timedOut":false,"events":[{"kind":"PUBLISHED","name":"packed","key":"key","time":1767600001608,"payload":"\"consumed\""}]}'),
(-4571362881350957294, '*', 1767603601608, '{"rule":"timeout","timedOut":false,"events":[{"kind":"PUBLISHED","name":"asked","key":"key","time":1767600001608,"payload":"\"consumed\""}]}');
CREATE INDEX "PUBLIC"."BELFRY_RULE_MATCH_DEADLINE" ON "PUBLIC"."BELFRY_RULE_MATCH"("DEADLINE" NULLS FIRST);
