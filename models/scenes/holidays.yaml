# Festivals of many cultures and faiths, and life's occasions.

Christmas:
  steps: ["twinkle #031 #f11 #fc4 #1d3 dense"]
  names: [christmas, xmas, merry christmas, christmassy, festive, christmas lights, noel]
  cues:
    - decorating the tree
    - Santa is on his way
    - presents and stockings
    - carols and mince pies
    - tinsel, holly and baubles
    - jingle bells
    - the twenty fifth of December

Fairy lights:
  steps: ["twinkle #210 #fb5 #fd9"]
  names: [fairy lights, string lights, twinkle lights]
  cues:
    - tiny bulbs strung along the wall
    - a garland over the bed
    - little golden points winking
    - a wedding marquee at night
    - a student's bedroom
    - festoons across the courtyard

Candy cane:
  steps: ["stripes #f01 #fff"]
  names: ["candy cane[s]", stripes, striped, stripy, peppermint stick]
  cues:
    - red and white twisting round
    - a barber's pole
    - an elf's stockings
    - Santa's workshop
    - a stick of seaside rock
    - where's Wally

Advent:
  steps: ["candle #203 #617 #f94 #fec slow"]
  names: [advent, christmas eve, silent night, midnight mass, nativity]
  cues:
    - four candles on a wreath
    - opening a door each day
    - a manger in Bethlehem
    - waiting through December
    - a choir by candlelight
    - the night before Christmas

New Year:
  steps: ["fireworks #002 #fb2 #fe9 #f6c dense"]
  names: ["new year[s]", new years eve, happy new year, hogmanay, nye]
  cues:
    - counting down to midnight
    - Auld Lang Syne
    - the ball drops in Times Square
    - making resolutions
    - out with the old
    - the last night of December

Fireworks:
  steps: ["fireworks #001 #f33 #fd3 #3cf #c5f"]
  names: [fireworks, firework, "firework[s] (display|show)", pyrotechnics]
  cues:
    - rockets bursting overhead
    - oohs and aahs from the crowd
    - bangs and whistles
    - a grand finale
    - explosions of colour in the sky
    - go out with a bang

Halloween:
  steps: ["fire #102 #508 #f50 #fa1"]
  names: [halloween, happy halloween, trick or treat, all hallows eve, samhain]
  cues:
    - carving pumpkins
    - kids in costumes at the door
    - witches, bats and skeletons
    - the end of October
    - a bucket of sweets
    - a grinning jack o' lantern

Thanksgiving:
  steps: ["leaves #820 #fb3 #f71 #fd7 slow dense"]
  names: [thanksgiving, happy thanksgiving, friendsgiving, harvest festival, turkey day]
  cues:
    - turkey and cranberry sauce
    - pumpkin pie with all the family
    - a horn of plenty
    - saying what we are thankful for
    - stuffing and gravy
    - a feast in late November

Valentine:
  steps: ["heartbeat #603 #e15 #fab slow"]
  names: ["valentine[s]", valentines day, "happy valentines [day]", be my valentine]
  cues:
    - the fourteenth of February
    - a box of chocolates and a card
    - a secret admirer
    - love letters sealed with a kiss
    - struck by an arrow
    - for my sweetheart

Easter:
  steps: ["stripes #fac #fe8 #9e9 #9cf #caf crawl"]
  names: [easter, happy easter, easter sunday, egg hunt]
  cues:
    - painted eggs hidden in the garden
    - the bunny has been
    - fluffy chicks and bonnets
    - hot cross buns
    - he is risen
    - a basket of chocolate eggs

St Patrick's Day:
  steps: ["twinkle #061 #2e4 #fc2 #fff"]
  names: ["(st|saint) patricks [day]", "[st] paddys day", irish, ireland]
  cues:
    - shamrocks and leprechauns
    - a pint of Guinness
    - fiddles in Dublin
    - the Emerald Isle
    - wish me luck
    - a four leaf clover

Independence Day:
  steps: ["fireworks #003 #f12 #fff #25f fast"]
  names: [independence day, fourth of july, 4th of july, "july (fourth|4th)", america, usa,
    patriotic]
  cues:
    - stars and stripes
    - hot dogs and a parade
    - the rockets' red glare
    - land of the free
    - Uncle Sam
    - an all American celebration

Bonfire Night:
  steps: ["fireworks #310 #f60 #fc3 #f22"]
  names: [bonfire night, "guy fawkes [night]", fireworks night, sparklers]
  cues:
    - remember the fifth of November
    - gunpowder, treason and plot
    - toffee apples in the cold
    - Catherine wheels on the fence
    - writing my name in sparks
    - a penny for the guy

Hanukkah:
  steps: ["candle #014 #14c #9cf #fff"]
  names: [hanukkah, chanukah, hanukah, "happy (hanukkah|chanukah)"]
  cues:
    - eight nights of the menorah
    - spinning the dreidel
    - latkes and doughnuts
    - the miracle of the oil
    - chocolate gelt
    - the Jewish festival in winter

Shabbat:
  steps: ["candle #322 #a75 #fda #fff crawl sparse"]
  names: [shabbat, shabbos, sabbath, shabbat shalom, passover, seder]
  cues:
    - two candles on Friday evening
    - challah and a cup of wine
    - a day of rest
    - matzah on a white tablecloth
    - blessings around the table
    - why is this night different

Rosh Hashanah:
  steps: ["lava #610 #c21 #fa2 #fd7 slow"]
  names: [rosh hashanah, "shana[h] tova[h]", jewish new year]
  cues:
    - apples dipped in honey
    - the sound of the shofar
    - a good and sweet year
    - pomegranate seeds
    - the High Holy Days
    - a round braided loaf

Diwali:
  steps: ["twinkle #503 #f80 #fc2 #f38 dense"]
  names: [diwali, deepavali, happy diwali, divali, festival of lights]
  cues:
    - rows of clay diyas
    - rangoli on the doorstep
    - Lakshmi puja
    - boxes of ladoo and barfi
    - good triumphing over evil
    - marigold garlands and oil lamps

Holi:
  steps: ["plasma #f08 #fd0 #0c6 #08f #a2f fast"]
  names: [holi, happy holi, "festival of (colors|colours)", "(color|colour) run"]
  cues:
    - clouds of powder in the air
    - faces smeared with gulal
    - water balloons in the street
    - drenched in every shade
    - spring in India
    - a paint fight

Navratri:
  steps: ["swirl #a03 #f50 #fc0 #0a6 fast"]
  names: [navratri, garba, dandiya, durga puja, bollywood]
  cues:
    - nine nights of dancing
    - whirling mirrored skirts
    - a big Hindi musical number
    - saris and bangles
    - sticks clacking in a circle
    - a sangeet before the wedding

Vaisakhi:
  steps: ["flag #f80 #fb1 #129"]
  names: [vaisakhi, baisakhi, bhangra, gurpurab]
  cues:
    - saffron turbans in procession
    - the beat of the dhol
    - harvest in the Punjab
    - langar at the gurdwara
    - the founding of the Khalsa
    - a Sikh celebration

Ramadan:
  steps: ["stars #023 #fc5 #4db slow"]
  names: [ramadan, "ramadan (kareem|mubarak)", iftar, suhoor, ramzan]
  cues:
    - breaking the fast with dates
    - a crescent over the minaret
    - fanous lanterns in the lane
    - the meal before dawn
    - night prayers at the mosque
    - the holy month

Eid:
  steps: ["twinkle #053 #fd5 #fff #2d9 dense"]
  names: [eid, eid mubarak, "eid al (fitr|adha)", "eid ul (fitr|adha)", bayram]
  cues:
    - the fast is over
    - new clothes and henna
    - baklava with all the cousins
    - the new moon has been sighted
    - gifts of money for the children
    - a Muslim feast day

Lunar New Year:
  steps: ["fireworks #700 #fc2 #f70 #fe9"]
  names: [lunar new year, chinese new year, spring festival, tet, seollal, gong xi fa cai]
  cues:
    - red envelopes and firecrackers
    - a lion dance
    - dumplings at the reunion dinner
    - the year of the dragon
    - luck and prosperity
    - drums in Chinatown

Lantern festival:
  steps: ["confetti #203 #f71 #fb3 #f92 crawl reverse"]
  names: [lantern festival, lanterns, "(sky|paper|floating) lanterns", yi peng, loy krathong, obon]
  cues:
    - hundreds rising into the night
    - wishes floating away
    - the boat scene in Tangled
    - paper globes over the river
    - guiding the spirits home
    - a night in Chiang Mai

Mid-Autumn:
  steps: ["horizon #003 #115 #427 #fc5 slow dense"]
  names: ["mid autumn [festival]", moon festival, chuseok, tsukimi, harvest moon]
  cues:
    - sharing mooncakes
    - the jade rabbit
    - gazing at the roundest moon
    - osmanthus tea with family
    - the legend of Chang'e
    - rice cakes in September

Vesak:
  steps: ["flag #13d #fd0 #e11 #fff #f70 slow"]
  names: [vesak, wesak, buddha day, buddha purnima, prayer flags]
  cues:
    - lotus offerings at the temple
    - enlightenment under the bodhi tree
    - monks in procession
    - a monastery in Tibet
    - compassion for all beings
    - a Buddhist holy day

Nowruz:
  steps: ["leaves #173 #f55 #fd4 #c9f"]
  names: [nowruz, norooz, navroz, newroz, persian new year]
  cues:
    - setting the haft sin table
    - sprouted wheat and hyacinths
    - a goldfish in a bowl
    - the first day of spring in Iran
    - jumping over the fire
    - sumac, apples and coins

Songkran:
  steps: ["ripples #06b #2ce #fff fast dense"]
  names: [songkran, thai new year, "water (fight|festival)", water park]
  cues:
    - super soakers in the street
    - buckets thrown from a truck
    - April in Bangkok
    - splashing everyone in sight
    - down the big slide
    - cannonball into the deep end

Kwanzaa:
  steps: ["flag #e11 #111 #1a3 slow"]
  names: [kwanzaa, happy kwanzaa, juneteenth, black history month, pan african]
  cues:
    - seven candles in the kinara
    - unity and self determination
    - honouring African heritage
    - freedom day in June
    - the karamu feast
    - remembering emancipation

Day of the Dead:
  steps: ["confetti #203 #f80 #f2a #2cc #fd0 slow"]
  names: [day of the dead, "dia de [los] muertos", "all souls [day]", ofrenda]
  cues:
    - sugar skulls and marigolds
    - an altar for our ancestors
    - papel picado fluttering
    - remember me, like in Coco
    - painted Catrina faces
    - a night in Oaxaca's cemetery

Fiesta:
  steps: ["stripes #0a4 #fff #e12 #fb0 fast"]
  names: [fiesta, cinco de mayo, mexico, mexican, "taco (night|tuesday)"]
  cues:
    - a mariachi band
    - hitting the pinata
    - margaritas and guacamole
    - sombreros and maracas
    - a quinceanera
    - nachos and tequila

Mardi Gras:
  steps: ["confetti #305 #fc0 #1c4 #b3f dense"]
  names: [mardi gras, fat tuesday, new orleans, masquerade]
  cues:
    - beads thrown from balconies
    - king cake
    - a brass band on Bourbon Street
    - feathered masks
    - the last fling before Lent
    - a Venetian ball

Carnival:
  steps: ["disco #042 #fd0 #0d5 #f3a #19f fast dense"]
  names: [carnival, carnaval, rio, samba, brazil]
  cues:
    - sequins and giant headdresses
    - drummers in the parade
    - floats rolling through Rio
    - Notting Hill in August
    - steel pans and soca
    - dancing in the streets

Pride:
  steps: ["flag #e00 #f80 #fe0 #082 #04f #708"]
  names: [pride, "pride (flag|month|parade)", gay pride, lgbt, lgbtq, rainbow flag]
  cues:
    - love is love
    - marching in June
    - I just came out
    - proud of who I am
    - a drag show
    - celebrating queer joy

Trans pride:
  steps: ["flag #4cf #f9b #fff #f9b #4cf"]
  names: [trans pride, trans flag, "transgender [pride]", trans day of visibility]
  cues:
    - my new name
    - being seen as myself
    - a year since I transitioned
    - trans rights
    - gender euphoria
    - baby blue, pink and white bands

Oktoberfest:
  steps: ["stripes #18e #fff slow"]
  names: [oktoberfest, octoberfest, bavaria, bavarian, munich]
  cues:
    - steins and pretzels
    - lederhosen and dirndls
    - an oompah band
    - long benches in a beer tent
    - raising a litre, prost
    - bratwurst and sauerkraut

Midsummer:
  steps: ["horizon #69d #fcb #fe9 #5a3 slow"]
  names: [midsummer, midsommar, summer solstice, midnight sun, may day]
  cues:
    - flower crowns and a maypole
    - the solstice in June
    - a Swedish night that never gets dark
    - dawn at Stonehenge
    - herring and strawberries
    - dancing barefoot in a ring

Yule:
  steps: ["embers #010 #142 #c50 #fc6 slow"]
  names: [yule, yuletide, winter solstice, yalda, "(st|saint) lucia"]
  cues:
    - the longest night
    - ivy and mistletoe
    - waiting for the sun's return
    - a pagan midwinter feast
    - wassailing the orchard
    - a crown of candles

Earth Day:
  steps: ["plasma #029 #07d #1a4 #ad6 slow"]
  names: [earth day, planet earth, eco, blue marble, mother earth]
  cues:
    - saving the planet
    - oceans and continents from orbit
    - planting trees
    - recycling and going green
    - our only home
    - a wildlife documentary

Birthday:
  steps: ["confetti #316 #f39 #fd2 #2df #5f5 dense"]
  names: [birthday, happy birthday, birthday party, bday, confetti]
  cues:
    - blow out the candles
    - cake and balloons
    - she turns seven today
    - another year older
    - unwrapping presents
    - everyone jump out and shout surprise

Celebration:
  steps: ["confetti #420 #fd3 #fff #f93 fast dense"]
  names: [celebration, celebrate, celebrating, congratulations, congrats]
  cues:
    - I got the job
    - we got the keys to the house
    - I passed my driving test
    - just got promoted
    - my retirement party
    - top marks in my exam
    - so proud of my child
    - this calls for a toast
    - we did it

Victory:
  steps: ["fireworks #016 #fc0 #fa1 #fe6 fast dense"]
  names: [victory, we won, winner, "champion[s]", goal, touchdown, triumph]
  cues:
    - lifting the trophy
    - a gold medal on the podium
    - scored in the last minute
    - first place
    - I beat the final boss
    - top of the league

Wedding:
  steps: ["leaves #eba #fff #ffe #f9b slow dense"]
  names: [wedding, wedding day, just married, bridal, engagement, engaged]
  cues:
    - walking down the aisle
    - she said yes
    - white lace and rings
    - the first dance
    - tying the knot
    - throwing rice outside the church

Anniversary:
  steps: ["twinkle #512 #f98 #fd9 slow"]
  names: [anniversary, happy anniversary, wedding anniversary, our anniversary]
  cues:
    - ten years together
    - the night we first met
    - growing old side by side
    - they're playing our song
    - still in love after all this time
    - renewing our vows

New baby:
  steps: ["clouds #8be #fcd #ffd crawl"]
  names: [new baby, baby shower, newborn, christening, gender reveal]
  cues:
    - we're expecting
    - I'm pregnant
    - tiny fingers and toes
    - home from the maternity ward
    - the stork has been
    - I'm going to be a grandparent
    - is it a boy or a girl

Graduation:
  steps: ["confetti #016 #fc2 #fff"]
  names: [graduation, graduation day, graduate, graduated, commencement, prom]
  cues:
    - caps thrown in the air
    - collecting my diploma
    - finished university at last
    - gowns and proud parents
    - the last day of school
    - exams are over

Mother's Day:
  steps: ["leaves #d58 #fde #fc9 #ecf slow"]
  names: [mothers day, happy mothers day, mothering sunday, "for (mum|mom)"]
  cues:
    - flowers for my mum
    - breakfast in bed on a tray
    - a handmade card
    - carnations and a hug
    - spoiling grandma
    - the best mom in the world

Father's Day:
  steps: ["plasma #025 #159 #5ac #eb6 crawl sparse"]
  names: [fathers day, happy fathers day, for dad]
  cues:
    - a new tie and terrible jokes
    - my old man's favourite chair
    - tinkering in the shed together
    - aftershave and denim
    - a drink with grandpa
    - the best dad in the world

Remembrance:
  steps: ["candle #001 #312 #c73 #fdb crawl sparse"]
  names: [remembrance, memorial, in memory, mourning, grief, grieving, vigil]
  cues:
    - someone I love has died
    - the funeral was today
    - we had to put the dog down
    - a minute's silence
    - gone but not forgotten
    - I miss my late mother
    - rest in peace

Poppy Day:
  steps: ["leaves #031 #f11 #d02 slow dense"]
  names: [poppy day, "remembrance (day|sunday)", armistice day, veterans day, anzac day,
    memorial day, poppies]
  cues:
    - lest we forget
    - in Flanders fields
    - the Last Post on a bugle
    - honouring fallen soldiers
    - the eleventh hour
    - wreaths at the cenotaph

Bastille Day:
  steps: ["stripes #03c #fff #e12 slow"]
  names: [bastille day, france, vive la france, "(tricolor|tricolour)"]
  cues:
    - the fourteenth of July
    - liberty, equality, fraternity
    - singing the Marseillaise
    - allez les bleus
    - a parade down the Champs-Elysees
    - vive la revolution

Flag:
  steps: ["flag #d12 #fff #13b"]
  names: [flag, waving flag, banner, national day]
  cues:
    - colours flying from a pole
    - standing for the national anthem
    - cloth rippling in the wind
    - bunting along the high street
    - the Olympic opening ceremony
    - election night

Canada Day:
  steps: ["leaves #c01 #fff #fbb"]
  names: [canada day, canada, canadian, maple leaves]
  cues:
    - the first of July in Ottawa
    - the true north strong and free
    - Mounties and moose
    - hockey night
    - poutine with friends
    - a red and white national day
