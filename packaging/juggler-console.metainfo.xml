<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.juggler_console.JugglerConsole</id>
  <name>Juggler Console</name>
  <summary>Run a games night from one laptop</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Juggler Console seats people in games that they like, against players of their own strength, and says why it
      chose so. It takes the results, keeps the ladder for years, and needs no internet and no accounts.
    </p>
  </description>
  <launchable type="desktop-id">juggler-console.desktop</launchable>
  <provides>
    <binary>juggler</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
