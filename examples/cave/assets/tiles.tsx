<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="12" tileheight="12" tilecount="24" columns="6">
 <image source="tiles.png" width="72" height="48"/>
 <tile id="0">
  <properties>
   <property name="soft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="soft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="hard" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="round" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="rock">
  <properties>
   <property name="loose" type="bool" value="true"/>
   <property name="round" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="rock">
  <properties>
   <property name="falling" type="bool" value="true"/>
   <property name="loose" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="gem">
  <properties>
   <property name="loose" type="bool" value="true"/>
   <property name="round" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="6" duration="900"/>
   <frame tileid="8" duration="150"/>
   <frame tileid="9" duration="150"/>
  </animation>
 </tile>
 <tile id="7" type="gem">
  <properties>
   <property name="falling" type="bool" value="true"/>
   <property name="loose" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10" type="gate">
  <properties>
   <property name="hard" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="exit">
  <properties>
   <property name="hard" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="11" duration="300"/>
   <frame tileid="12" duration="300"/>
  </animation>
 </tile>
 <tile id="13" type="blast">
  <properties>
   <property name="fading" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14" type="blast">
  <properties>
   <property name="fading" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15" type="blast">
  <properties>
   <property name="fading" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16" type="miner">
  <properties>
   <property name="alive" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17" type="beetle">
  <properties>
   <property name="alive" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18" type="moth">
  <properties>
   <property name="alive" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19" type="glitter">
  <properties>
   <property name="fading" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20" type="glitter">
  <properties>
   <property name="fading" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21" type="glitter">
  <properties>
   <property name="fading" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
