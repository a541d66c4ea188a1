<Configuration status="ERROR">
  <Appenders>
    <Console name="Console">
      <PatternLayout pattern="%d{yyyy-MM-dd HH:mm:ss.SSSZ}{GMT+0} %-5p %m%n"/>
    </Console>
    <!-- See gate.py. -->
    <File name="Gate" fileName="run/gate" createOnDemand="true">
      <RegexFilter regex="Creating .*\[neo4j\].*" onMatch="ACCEPT" onMismatch="DENY"/>
      <PatternLayout pattern="%m%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="WARN">
      <AppenderRef ref="Console" level="WARN"/>
    </Root>
    <Logger name="org.neo4j.dbms.database.DatabaseLifecycles" level="INFO">
      <AppenderRef ref="Gate"/>
    </Logger>
  </Loggers>
</Configuration>
