<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The id must read as a reversed domain name, and the project has no domain. -->
  <id>local.gm_weather.GMWeather</id>
  <!-- Required, and covers only this file. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>GM Weather</name>
  <summary>Weather and survival for a RuneQuest or Mythras party</summary>
  <description>
    <p>
      GM Weather applies weather and survival rules to a party of characters as the game master advances
      the clock. It shows who is in trouble and why, generates weather from a climate, and prints a log
      of what each character endured.
    </p>
  </description>
  <launchable type="desktop-id">gm-weather.desktop</launchable>
  <provides>
    <binary>gm-weather</binary>
    <mediatype>application/x-gm-weather</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="4.0.0" date="2027-01-01"/>
    <release version="3.0.0" date="2026-12-31"/>
    <release version="2.0.0" date="2026-12-31"/>
    <release version="1.0.0" date="2026-12-31"/>
  </releases>
</component>
