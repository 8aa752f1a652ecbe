<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="land" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="land.png" width="64" height="32"/>
 <tile id="1" type="slope">
  <properties><property name="grip" type="float" value="0.25"/><property name="sound" type="file" value="../maps/step.wav"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="2">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2"><object id="1" x="2" y="4" width="12" height="8"><ellipse/></object><object id="2" x="8" y="8"><point/></object></objectgroup>
 </tile>
 <tile id="4" type="ladder"><properties><property name="collidable" type="bool" value="false"/></properties></tile>
 <tile id="5"><objectgroup draworder="index" id="2"><object id="1" template="../templates/spike.tx" x="4" y="16"/></objectgroup></tile>
</tileset>
