<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="128" tileheight="128" tilecount="18" columns="6">
 <tileoffset x="-32" y="0"/>
 <image source="tiles.png" width="768" height="384"/>
 <tile id="4" type="Water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="7" type="Wall"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="8" type="Tree"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="9" type="Tree"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="11" type="Barrel"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="12" type="Chest"/>
 <tile id="13" type="PlayerSpawn"/>
 <tile id="14" type="NPC"/>
</tileset>
