<?xml version="1.0" encoding="UTF-8"?>
<!-- The type has the name that shared-mime-info gives it, for desktops whose database is too old to know it. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-godot-scene">
    <comment>Godot Engine scene</comment>
    <glob pattern="*.tscn"/>
  </mime-type>
</mime-info>
