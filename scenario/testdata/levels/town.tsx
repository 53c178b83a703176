<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="town" tilewidth="64" tileheight="96" tilecount="3" columns="3">
 <grid orientation="isometric" width="64" height="32"/>
 <image source="town.png" width="192" height="96"/>
 <tile id="1" type="pond">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="tree">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="8" width="16" height="16"/>
  </objectgroup>
 </tile>
</tileset>
