<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="12" tileheight="12" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="ground.png" width="42" height="28"/>
 <tile id="0" type="wall">
  <properties>
   <property name="_note" value="for the artist"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="gem">
  <properties>
   <property name="points" type="int" value="25"/>
   <property name="shiny" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="water">
  <animation>
   <frame tileid="3" duration="100"/>
   <frame tileid="4" duration="30"/>
   <frame tileid="5" duration="300"/>
  </animation>
 </tile>
</tileset>
