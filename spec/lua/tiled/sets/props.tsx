<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="64" tileheight="40" tilecount="2" columns="0" objectalignment="bottom">
 <tileoffset x="2" y="-3"/>
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0"><image width="64" height="32" source="land.png"/></tile>
 <tile id="3" type="tree">
  <properties><property name="wood" type="int" value="5"/></properties>
  <image width="24" height="40" source="tree.png"/>
  <objectgroup draworder="index" id="2"><object id="1" x="6" y="20" width="8" height="20"/></objectgroup>
 </tile>
</tileset>
