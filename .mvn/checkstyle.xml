<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules catch faults and unclear code, in tests too. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="ConstantName"/>
    <module name="MethodName"/>
    <module name="PackageName"/>
    <module name="TypeName">
      <property name="format" value="^(?!.*(Utils?|Manager|Helper)$)[A-Z][a-zA-Z0-9]*$"/>
    </module>
    <!-- Everyday words and metaphors that have a standard term: directory, offset, max, min, expected, reject, image. -->
    <module name="IllegalIdentifierName">
      <property name="format"
          value="^(?!(at|each|found)$)(?!.*(^|(?&lt;=[a-z0-9])(?&lt;!In|At)(?=[A-Z])|_)(?i:places?|folders?|most|least(?!_?squares)|crew|referee|lessons?|regime|parcel|workshop|wanted|refus(e[sd]?|ing|als?)|pictures?|remedy|objection|usual(ly)?|alike|merit)(?![a-z]))"/>
    </module>
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
  </module>
</module>
