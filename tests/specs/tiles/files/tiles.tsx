<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="4">
 <image source="../assets/tiles.png" width="32" height="8"/>
 <tile id="0" type="rock">
  <properties>
   <property name="hardness" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="1" type="dome">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="8" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="collision_layer" value="ledge"/>
  </properties>
 </tile>
</tileset>
