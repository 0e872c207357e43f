<?xml version="1.0" encoding="UTF-8"?>
<!--
  Hadoop parses its default settings again for each new Configuration. This drops their descriptions and uses
  Hadoop's short form, which leaves a fifth of the text. CompactDefaultsIT holds the result to the originals.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="/configuration">
    <xsl:comment> Generated from Apache Hadoop's file of this name (Apache-2.0), without its descriptions. </xsl:comment>
    <configuration>
      <xsl:for-each select="property">
        <property name="{normalize-space(name)}">
          <!-- An empty element is no value, whereas an empty attribute would be one. -->
          <xsl:for-each select="(value | final | tag)[. != '']">
            <xsl:attribute name="{name()}"><xsl:value-of select="."/></xsl:attribute>
          </xsl:for-each>
        </property>
      </xsl:for-each>
    </configuration>
  </xsl:template>
</xsl:stylesheet>
